#include "past.hpp"

namespace archec::verify::conflicts {

using Kind = sys::Formula::Kind;

Truth Past::of(const sys::Formula& formula, const Context& context) {
  if (formula.kind == Kind::Atom) return values_.truth_of(formula.expr, context);
  if (formula.kind == Kind::Changes) return changes(values_.of(formula.expr, context));
  if (formula.kind == Kind::Elapsed) return elapsed(formula);
  const Truth left = of(formula.operands[0], context);
  if (formula.operands.size() == 1) return of_unary(formula, left);
  const Truth right = of(formula.operands[1], context);
  switch (formula.kind) {
  case Kind::And: return left & right;
  case Kind::Or: return left | right;
  case Kind::Implies: return ~left | right;
  default: return since(left, right);
  }
}

Truth Past::of_unary(const sys::Formula& formula, const Truth& operand) {
  const auto last_known_true = [&] { return memory_.latched(operand.surely, operand.unknown()); };
  const auto edge = [&](Bdd surely) { return Truth{surely, surely | operand.unknown()}; };
  switch (formula.kind) {
  case Kind::Not: return ~operand;
  case Kind::Surely: return Truth::known(operand.surely);
  case Kind::Rises: return edge(operand.surely & ~last_known_true());
  case Kind::Falls: return edge(~operand.possibly & last_known_true());
  case Kind::For: return held_for(operand, bounds_.ticks_in(duration_of(formula)));
  case Kind::Previous:
    return {memory_.latched(operand.surely, Bdd(false)), memory_.latched(operand.possibly, Bdd(false))};
  default:
    return formula.bound ? once_within(operand, bounds_.ticks_in(*formula.bound))
                         : since(Truth::known(Bdd(true)), operand);
  }
}

Truth Past::elapsed(const sys::Formula& formula) {
  const int ticks = bounds_.ticks_in(duration_of(formula)) + (waits_longer(formula) ? 1 : 0);
  if (formula.expr.op != sys::Op::Observed) return Truth::known(memory_.quiet_for(Bdd(false), ticks, 0));
  // What has not come yet is at least as old as the run.
  const Bdd comes = values_.passes(system_.observables[sys::ObservableId(formula.expr.index)]);
  const Bdd over = memory_.quiet_for(comes, ticks, 0);
  return {over, over | ~(comes | memory_.latched(comes, Bdd(true)))};
}

Truth Past::changes(const Cases& value) {
  std::vector<Bdd> now;
  now.reserve(value.size());
  for (const Case& each : value) now.push_back(each.where);
  const std::vector<Bdd> before = memory_.last_of(now);
  Bdd was_known;
  Bdd same;
  for (std::size_t i = 0; i < now.size(); ++i) {
    was_known |= before[i];
    same |= before[i] & now[i];
  }
  const Bdd known = where_known(value);
  const Bdd changed = known & was_known & ~same;
  return {changed, changed | ~known};
}

Truth Past::held_for(const Truth& operand, int ticks) {
  Truth held{memory_.quiet_for(~operand.surely, ticks + 1, 1), memory_.quiet_for(~operand.possibly, ticks + 1, 1)};
  if (operand.unknown().never()) return held;
  // What is unknown from the start may have held for any time before it.
  const Bdd starts_unknown = memory_.at_start() & operand.unknown();
  held.possibly |= starts_unknown | (operand.possibly & memory_.latched(starts_unknown, operand.possibly));
  return held;
}

Truth Past::once_within(const Truth& operand, int ticks) {
  const auto lately = [&](Bdd event) { return ~memory_.quiet_for(event, ticks + 1, ticks + 1); };
  return {lately(operand.surely), lately(operand.possibly)};
}

Truth Past::since(const Truth& held, const Truth& event) {
  return event |
         (held & Truth{memory_.latched(event.surely, held.surely), memory_.latched(event.possibly, held.possibly)});
}

} // namespace archec::verify::conflicts
