#include "monitor/culprits.hpp"

namespace archec::monitor {
namespace {

using sys::Expr;
using sys::Formula;
using sys::Op;
using Kind = Formula::Kind;

/// So that a message about a very long list is not slow to make.
constexpr std::uint64_t most_items = 1U << 16U;

/// The position of the one operand that matters, if the other is true under `and` or false under `or`.
std::optional<std::size_t> sole_decider(Truth left, Truth right, bool is_and) {
  const Truth neutral = truth_of(is_and);
  if ((left == neutral) == (right == neutral)) return std::nullopt;
  return left == neutral ? 1 : 0;
}

void replace_local(Expr& expr, std::uint32_t slot, const Expr& item) {
  if (expr.op == Op::Local && expr.index == slot)
    expr = item;
  else
    for (Expr& operand : expr.operands) replace_local(operand, slot, item);
}

/// The type of the variable in that slot, if the condition reads it.
sys::TypeId type_of_local(const Expr& condition, std::uint32_t slot) {
  sys::TypeId type = sys::types::integer;
  contains(condition, [&](const Expr& expr) {
    const bool is_it = expr.op == Op::Local && expr.index == slot;
    if (is_it) type = expr.type;
    return is_it;
  });
  return type;
}

} // namespace

Formula Culprits::in(const Formula& claim) {
  if (claim.kind == Kind::And || claim.kind == Kind::Or)
    if (const auto sole = sole_decider(holds(claim.operands[0]), holds(claim.operands[1]), claim.kind == Kind::And))
      return in(claim.operands[*sole]);
  Formula kept{.kind = claim.kind, .expr = in(claim.expr), .captures = claim.captures};
  for (const Formula& operand : claim.operands) kept.operands.push_back(in(operand));
  return kept;
}

Expr Culprits::in(const Expr& condition) {
  if (!is_connective(condition.op)) return condition;
  if (condition.op != Op::Not)
    if (const auto sole =
            sole_decider(holds(condition.operands[0]), holds(condition.operands[1]), condition.op == Op::And))
      return in(condition.operands[*sole]);
  Expr kept{.op = condition.op, .type = condition.type};
  for (const Expr& operand : condition.operands) kept.operands.push_back(in(operand));
  return kept;
}

Truth Culprits::holds(const Formula& formula) {
  const auto operand = [&](std::size_t i) { return holds(formula.operands[i]); };
  switch (formula.kind) {
  case Kind::Atom: return holds(formula.expr);
  case Kind::Not: return !operand(0);
  case Kind::And: return std::min(operand(0), operand(1));
  case Kind::Or: return std::max(operand(0), operand(1));
  case Kind::Implies: return std::max(!operand(0), operand(1));
  case Kind::For:
  case Kind::Rises: return std::min(operand(0), Truth::Unknown);
  default: return Truth::Unknown;
  }
}

std::optional<Expr> Culprits::deciding_item(const Expr& quantifier) {
  const bool over_list = quantifier.operands.size() == 2;
  const Value from = value_of(quantifier.operands[0]);
  const Value to = over_list ? from : value_of(quantifier.operands[1]);
  if (!from.known() || !to.known()) return std::nullopt;
  const std::int64_t first = over_list ? 0 : from.as_integer();
  const std::int64_t last = over_list ? std::ssize(from.as_list()) - 1 : to.as_integer();
  if (last < first) return std::nullopt;
  const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  const sys::TypeId type = type_of_local(quantifier.operands.back(), quantifier.index);
  for (std::int64_t step = 0; std::cmp_less_equal(step, std::min(span, most_items)); ++step) {
    Expr item{.type = sys::types::integer, .value = Value::integer(first + step)};
    if (over_list) item = {.op = Op::Element, .type = type, .operands = {quantifier.operands[0], item}};
    Expr condition = quantifier.operands.back();
    replace_local(condition, quantifier.index, item);
    if (holds(condition) == truth_of(quantifier.op == Op::Any)) return condition;
  }
  return std::nullopt;
}

} // namespace archec::monitor
