#include "elaborate/expressions.hpp"

#include "base/warning_codes.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/names.hpp"
#include "elaborate/observations.hpp"
#include "elaborate/types.hpp"
#include "syntax/print.hpp"

namespace archec::elaborate {
namespace {

using model::Op;
using Kind = sys::Type::Kind;

sys::Expr number(Context& cx, const model::Expr& expr) {
  const sys::TypeId type = expr.value.is_real() ? sys::types::real : sys::types::integer;
  return literal(expr.value, with_unit(cx, type, expr.unit), expr.where);
}

sys::Expr text(const Scope& scope, const model::Expr& expr, sys::TypeId hint) {
  Context& cx = scope.cx;
  if (hint == sys::types::invalid) return {.where = expr.where};
  if (!hint || cx.type(hint).labels.empty())
    return literal(Value::text(cx.system.texts.emplace_back(expr.text)), sys::types::text, expr.where);
  const model::Name name{expr.text, expr.where};
  if (std::optional<sys::Expr> label = label_value(scope, hint, name)) return *label;
  // `unresolved` takes an empty name for a syntax error, and says nothing.
  if (name.text.empty()) return cx.error("type-mismatch", expr.where, "the name of a value is needed here");
  return cx.unresolved("value", name, names_in(cx.type(hint).labels));
}

sys::Expr array(const Scope& scope, const model::Expr& expr, sys::TypeId hint) {
  Context& cx = scope.cx;
  if (expr.operands.empty()) return cx.error("type-mismatch", expr.where, "an array needs at least one item");
  sys::TypeId element = hint && cx.type(hint).is_list() ? cx.type(hint).element : sys::TypeId();
  if (hint == sys::types::invalid) element = hint;
  std::vector<sys::Expr> items;
  items.reserve(expr.operands.size());
  for (const model::Expr& item : expr.operands) items.push_back(value(scope, item, element));
  if (!element) {
    const auto real = std::ranges::find(items, Kind::Real, [&](const auto& item) { return cx.type_of(item).kind; });
    element = real != items.end() ? real->type : items.front().type;
  }
  if (element == sys::types::invalid) return {.where = expr.where};
  for (sys::Expr& item : items) item = convert(scope, std::move(item), element);
  const sys::TypeId type = array_of(cx, element, static_cast<std::uint32_t>(items.size()), expr.where);
  return make(cx, sys::Op::List, type, expr.where, std::move(items));
}

sys::Expr element(const Scope& scope, const model::Expr& expr) {
  Context& cx = scope.cx;
  sys::Expr list = value(scope, expr.operands[0]);
  sys::Expr position = value_as(scope, expr.operands[1], sys::types::integer);
  const sys::Type& type = cx.type_of(list);
  if (!is_invalid(list) && !type.is_list())
    return cx.error("type-mismatch", list.where, fmt::format("this is {}, not an array", described(cx, list.type)));
  const Range positions{Value::integer(0), Value::integer(std::int64_t{type.length} - 1)};
  if (type.kind == Kind::Array && position.op != sys::Op::CallPart && position.value.known() &&
      !positions.contains(position.value)) {
    // In code it may stand in a branch that is never taken, and is a run-time error otherwise.
    const std::string message = fmt::format("the index {} is outside 0..{}", to_text(position.value), type.length - 1);
    if (scope.observes()) return cx.error("out-of-range", position.where, message);
    cx.warning(warning_code::out_of_range, position.where, message);
  }
  return make(cx, sys::Op::Element, type.element, expr.where, std::move(list), std::move(position));
}

sys::Expr quantifier(const Scope& scope, const model::Expr& expr) {
  Context& cx = scope.cx;
  const model::Expr& domain = expr.operands[0];
  std::vector<sys::Expr> operands;
  sys::TypeId item = sys::types::integer;
  if (domain.op == Op::Range) {
    for (const model::Expr& bound : domain.operands) operands.push_back(value_as(scope, bound, sys::types::integer));
  } else {
    const sys::Expr& list = operands.emplace_back(value(scope, domain));
    item = cx.type_of(list).is_list() ? cx.type_of(list).element : sys::types::invalid;
    if (!is_invalid(list) && item == sys::types::invalid)
      return cx.error("type-mismatch", domain.where, "a range or an array is needed here");
  }
  const sys::Expr variable = new_local(scope, expr.text, item, expr.where);
  const Location declared = cx.notes.variable_of(expr);
  cx.notes.local({expr.text, declared}, cx.type(item));
  operands.push_back(condition(scope.with(expr.text, variable, declared), expr.operands[1]));
  return make(cx, expr.op == Op::All ? sys::Op::All : sys::Op::Any, sys::types::boolean, expr.where,
              std::move(operands), variable.index);
}

sys::Expr misplaced(const Scope& scope, const model::Expr& expr) {
  if (expr.op == Op::Range) return scope.cx.error("misplaced", expr.where, "a range cannot stand here");
  if (expr.op == Op::Named) return scope.cx.error("misplaced", expr.where, "this argument cannot be given by name");
  return scope.cx.error(
      "misplaced", expr.where,
      fmt::format("`{}` looks back or ahead in time, and a value is needed here", syntax::print(expr)),
      scope.observes() ? "join it to the rest with `and`, `or`, `not` or `implies`"
                       : "only requirements and test cases can do that");
}

} // namespace

sys::Expr value(const Scope& scope, const model::Expr& expr, sys::TypeId hint) {
  if (!scope.cx.spend(expr.where)) return {.where = expr.where};
  const Nesting nesting(scope.cx);
  // clang-format off
  switch (expr.op) {
  case Op::Invalid: return {.where = expr.where};
  case Op::Bool: return literal(expr.value, sys::types::boolean, expr.where);
  case Op::Number: return number(scope.cx, expr);
  case Op::Duration: return literal(expr.value, sys::types::duration, expr.where);
  case Op::Text: return text(scope, expr, hint);
  case Op::Array: return array(scope, expr, hint);
  case Op::Name: case Op::Member: return reference(scope, expr, hint);
  case Op::Index: return element(scope, expr);
  case Op::Call: return call(scope, expr);
  case Op::Negate: case Op::Not: case Op::Complement: return unary(scope, expr);
  case Op::Add: case Op::Subtract: case Op::Multiply: case Op::Divide: case Op::Modulo:
  case Op::BitAnd: case Op::BitOr: case Op::BitXor: case Op::ShiftLeft: case Op::ShiftRight:
  case Op::And: case Op::Or: case Op::Implies: return binary(scope, expr);
  case Op::Equal: case Op::NotEqual: case Op::Less: case Op::LessEqual: case Op::Greater: case Op::GreaterEqual:
    return comparison(scope, expr);
  case Op::Choice: return choice(scope, expr, hint);
  case Op::In: return expr.operands[1].op == Op::Range ? in_range(scope, expr) : part_in_state(scope, expr.operands[0], expr.operands[1]);
  case Op::InOwnState: return in_own_state(scope, expr);
  case Op::Receives: case Op::Sends: return part_event(scope, expr.operands[0], expr.op == Op::Sends, expr.operands[1]);
  case Op::All: case Op::Any: return quantifier(scope, expr);
  default: return misplaced(scope, expr);
  }
  // clang-format on
}

sys::Expr value_as(const Scope& scope, const model::Expr& expr, sys::TypeId type) {
  return convert(scope, value(scope, expr, type), type);
}

sys::Expr new_local(const Scope& scope, const std::string& name, sys::TypeId type, Location where) {
  // With no frame, the depth of nesting is a slot that no quantifier around this one has.
  std::size_t slot = scope.cx.depth;
  if (scope.routine != nullptr) {
    slot = scope.routine->body.locals.size();
    scope.routine->body.locals.push_back({name, type});
  }
  return {.op = sys::Op::Local, .type = type, .index = static_cast<std::uint32_t>(slot), .where = where};
}

std::optional<sys::Expr> label_value(const Scope& scope, sys::TypeId type, const model::Name& name) {
  std::optional<sys::Expr> found;
  for (const sys::Label& label : scope.cx.type(type).labels) {
    if (label.name != name.text) continue;
    scope.cx.notes.use_in_type(scope.cx.system, type, name);
    if (found && found->value != label.value)
      return scope.cx.error(
          "ambiguous-name", name.where,
          fmt::format("`{}` names both {} and {}", name.text, to_text(found->value), to_text(label.value)),
          "write the number");
    found = literal(label.value, type, name.where);
  }
  return found;
}

} // namespace archec::elaborate
