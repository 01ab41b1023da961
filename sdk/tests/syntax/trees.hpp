// Shows an expression's structure with none of the printer's knowledge of precedence.
#pragma once

#include "base/source.hpp"
#include "syntax/read.hpp"

#include <array>

namespace archec::testing {

// clang-format off
/// In the order of model::Op.
inline constexpr std::array op_names = {
    "Invalid", "Bool", "Number", "Duration", "Text", "Name", "Member", "Index", "Call", "Named", "Array", "Range",
    "Negate", "Not", "Complement", "Add", "Subtract", "Multiply", "Divide", "Modulo", "BitAnd", "BitOr", "BitXor",
    "ShiftLeft", "ShiftRight", "Equal", "NotEqual", "Less", "LessEqual", "Greater", "GreaterEqual", "And", "Or",
    "Implies", "Choice", "In", "InOwnState", "Receives", "Sends", "All", "Any", "For", "Previous", "Once", "Since",
    "Next", "Until", "Always", "Never", "Eventually", "LeadsTo", "Precedes", "Before", "After", "Between", "AfterUntil",
    "Ctl", "AX", "EX", "AF", "EF", "AG", "EG", "AU", "EU"};
// clang-format on
static_assert(op_names.size() == static_cast<std::size_t>(model::Op::EU) + 1);

/// "(Add a (Multiply b 2))". A duration shows as its nanoseconds.
inline std::string tree(const model::Expr& expr) {
  using model::Op;
  if (expr.op == Op::Name) return expr.text;
  if (expr.op == Op::Text) return "'" + expr.text + "'";
  if (expr.op == Op::Bool) return expr.value.is_true() ? "#true" : "#false";
  if (expr.op == Op::Number) return to_text(expr.value) + expr.unit;
  if (expr.op == Op::Duration) return to_text(expr.value) + "ns";
  std::string text = std::string("(") + op_names.at(static_cast<std::size_t>(expr.op));
  if (!expr.text.empty()) text += ":" + expr.text;
  for (const model::Expr& operand : expr.operands) text += " " + tree(operand);
  return text + ")";
}

/// A text that is all of a file, read as one expression.
struct Parsed {
  explicit Parsed(const std::string& text)
      : source("formula", text), expr(syntax::read_expression(source.text(), Location(source, 1, 1), diagnostics)) {}

  SourceFile source;
  Diagnostics diagnostics;
  model::Expr expr;
};

} // namespace archec::testing
