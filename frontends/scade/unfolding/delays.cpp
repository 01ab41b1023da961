// What looks back: `pre`, `->`, `fby`, `times`, `last`, and a default, which is `last` unless it is given.
#include "unfolding.hpp"

namespace archec::scade {

using namespace arche;

Flows Unfolding::delayed(const Expr& expr, const Place& place) {
  const std::vector<Expr>& operands = expr.operands;
  const Clock& clock = *place.clock;
  if (expr.kind == Kind::Arrow) {
    Flows firsts = flows(operands[0], only_if(clock.first, place));
    Flows results = flows(operands[1], only_if(negation(clock.first), place));
    for (std::size_t i = 0; i < results.size(); ++i)
      results[i] = at(expr.where, first_then(std::move(firsts[i]), std::move(results[i]), clock));
    return results;
  }
  Flows results = flows(operands[0], place.strict());
  if (expr.kind == Kind::Pre) {
    for (Flow& flow : results) flow = previous(std::move(flow), clock, expr.where);
    return results;
  }
  const auto delay = static_cast<std::size_t>(typed_.sizes.at(&operands[1]));
  cycle_.spend(delay, expr.where);
  Flows firsts = flows(operands[2], only_if(clock.first, place.strict()));
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Flow first = cycle_.held(std::move(firsts[i]));
    for (std::size_t left = delay; left > 0; --left)
      results[i] = at(expr.where, first_then(first, previous(std::move(results[i]), clock, expr.where), clock));
  }
  return results;
}

Flow Unfolding::previous(Flow flow, const Clock& clock, Location where) {
  const Step* step = cycle_.find_step(flow.expr);
  const std::pair key(&clock, step != nullptr ? step->name.text : "");
  const auto known = workshop_.previous.find(key);
  // A cast that changes no value gives the same step another type.
  if (known != workshop_.previous.end() && known->second.type == flow.type) return at(where, known->second);

  Memory& memory = cycle_.memory({step != nullptr ? "pre_" + key.second : "previous", where}, flow.type);
  memory.nil_on = &clock;
  memory.written = "this `pre`";
  cycle_.keep(memory, cycle_.used(at(where, std::move(flow)), clock), clock);
  Flow kept{named(memory.name), memory.type};
  if (step != nullptr) workshop_.previous.emplace(key, kept);
  return kept;
}

Flow Unfolding::first_then(Flow first, Flow later, const Clock& clock) {
  return {choice(clock.first, std::move(first.expr), std::move(later.expr)), later.type};
}

/// `n times c` holds once, in the cycle in which `c` holds for the nth time. `n` is read in the first cycle.
Flow Unfolding::times(const Expr& expr, const Place& place) {
  const Clock& clock = *place.clock;
  Flow count = cycle_.used(one(expr.operands[0], only_if(clock.first, place)), clock);
  const model::Expr counts = test(expr.operands[1], place);
  Memory& memory = cycle_.memory({"times_left", expr.where}, count.type);
  const model::Expr left =
      cycle_.step("left", first_then(std::move(count), {named(memory.name), memory.type}, clock)).expr;
  const model::Expr goes_down = both(counts, operate(Op::Greater, left, integer(0, expr.where)));
  cycle_.keep(memory, {choice(goes_down, operate(Op::Subtract, left, integer(1, expr.where)), left), memory.type},
              clock);
  return {both(counts, equals(left, 1)), cycle_.types().boolean()};
}

/// It follows the flow where that is declared, whichever state reads it.
const Flow& Unfolding::last_of(Declared& declared) {
  if (declared.last) return *declared.last;
  const Variable& variable = *declared.variable;
  const Name& own = variable.name;
  const Clock& clock = *declared.place.clock;
  const Type* type = declared.whole.type;
  declared.last = cycle_.declare({"last_" + own.text, own.where}, type);

  Memory& memory = cycle_.memory({"kept_" + own.text, own.where}, type);
  cycle_.keep(memory, cycle_.used(declared.whole, clock), clock);
  Flow value{named(memory.name), type};
  if (variable.first_last) {
    value = first_then(one(*variable.first_last, only_if(clock.first, declared.place)), std::move(value), clock);
  } else if (variable.role == Variable::Role::Signal) {
    value = first_then({truth(false, own.where), type}, std::move(value), clock);
  } else {
    memory.nil_on = &clock;
    memory.written = fmt::format("`last '{}`", own.text);
  }
  cycle_.define(*declared.last, std::move(value.expr), own.where);
  return *declared.last;
}

const Flow& Unfolding::default_of(Declared& declared) {
  const Variable& variable = *declared.variable;
  if (!variable.fallback) return last_of(declared);
  if (!declared.fallback)
    declared.fallback = cycle_.step("default_" + variable.name.text, one(*variable.fallback, declared.place));
  return *declared.fallback;
}

} // namespace archec::scade
