// The operators and how tightly they bind: one table for the parser and the printer.
#pragma once

#include "model/expr.hpp"
#include "syntax/lexer.hpp"

#include <span>

namespace archec::syntax {

/// From loosest to tightest.
enum class Level : std::uint8_t {
  Scope,
  Choice,
  Response,
  Implies,
  Until,
  Or,
  And,
  Not,
  For,
  Comparison,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Sign,
  Atom,
};

constexpr Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }
constexpr bool groups_right(Level level) { return level >= Level::Choice && level <= Level::Until; }

struct Operator {
  std::string_view spelling; ///< Its first token.
  model::Op op;
  /// A prefix operator's operand is of this level too. At `Choice`, it reaches as far right as it can.
  Level level;
};

std::span<const Operator> infix_operators();
std::span<const Operator> prefix_operators();

constexpr bool is_ctl(model::Op op) { return op >= model::Op::AX && op <= model::Op::EU; }
constexpr bool takes_within(model::Op op) {
  return op == model::Op::Once || op == model::Op::Eventually || op == model::Op::LeadsTo;
}

/// A word that may follow an operand in a formula.
bool is_operator_word(std::string_view word);
/// A word that is never read as a name in an expression.
bool is_reserved(std::string_view word);
/// A line goes on after it.
bool is_joint(const Token& token);

} // namespace archec::syntax
