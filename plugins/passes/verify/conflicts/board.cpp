#include "board.hpp"

#include "beyond.hpp"
#include "system/logic.hpp"
#include "system/naming.hpp"
#include "system/operands.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

using sys::Expr;
using sys::Formula;
using sys::Op;
using Kind = sys::Observable::Kind;

bool is_captured(const Expr& expr) { return expr.op == Op::Captured; }

bool builds_list(const sys::System& system, const Expr& expr) {
  return (expr.op == Op::List || expr.op == Op::Call) && !system.types[expr.type].is_scalar();
}

bool may_set(const sys::Component& component, const sys::Body& body, sys::VariableId variable) {
  bool sets = false;
  const auto calls_setter = [&](const Expr& expr) {
    return expr.op == Op::CallOwn &&
           may_set(component, component.functions[sys::FunctionId(expr.index)].body, variable);
  };
  for_each_action(body.actions, [&](const sys::Action& action) {
    const Expr* target = action.kind == sys::Action::Kind::Assign ? &whole_of(action.operands[0]) : nullptr;
    sets = sets || (target != nullptr && target->op == Op::Variable && target->index == variable.index());
    for (const Expr& operand : action.operands) sets = sets || contains(operand, calls_setter);
  });
  return sets;
}

bool entry_may_set(const sys::Component& component, sys::StateId id, sys::VariableId variable) {
  const sys::State& state = component.machine.states[id];
  return may_set(component, state.entry, variable) || std::ranges::any_of(state.children, [&](sys::StateId child) {
           return (!state.initial || child == state.initial) && entry_may_set(component, child, variable);
         });
}

} // namespace

void Board::admit(const sys::Property& property) {
  if (property.scope == sys::Property::Scope::Ctl)
    throw Beyond::words("a `ctl` property speaks of one design's choices, and not of each run");
  if (property.trigger) admit(*property.trigger);
  admit(property.claim);
  for (const Expr& capture : property.captures) admit_value(capture);
}

void Board::admit(const Formula& formula) {
  const auto reads_capture = [](const Formula& inner) { return contains(inner.expr, is_captured); };
  if (!formula.captures.empty() || (formula.looks_back() && contains(formula, reads_capture)))
    throw Beyond::words("it has `trigger()` inside a nested response, or under an operator that looks back");
  for (const Formula& operand : formula.operands) admit(operand);
  if (formula.kind == Formula::Kind::Atom) admit_condition(formula.expr);
  if (formula.kind != Formula::Kind::Changes) return;
  if (Quantity* watched = admit_place(formula.expr))
    watched->watch_for_changes();
  else
    admit_value(formula.expr);
}

void Board::admit_condition(const Expr& condition) {
  const std::vector<Expr>& operands = condition.operands;
  if (is_connective(condition.op)) {
    for (const Expr& operand : operands) admit_condition(operand);
    return;
  }
  if (sys::is_comparison(condition.op)) {
    const bool constant_first = is_fixed(operands[0]);
    const Expr& limit = operands[constant_first ? 0 : 1];
    const std::optional<sys::Number> constant = is_fixed(limit) ? sys::number_of(limit.value) : std::nullopt;
    if (Quantity* compared = constant ? admit_place(as_written(operands[constant_first ? 1 : 0])) : nullptr)
      return compared->compare_with(constant_first ? sys::mirrored(condition.op) : condition.op, *constant);
  }
  admit_value(condition);
}

void Board::admit_value(const Expr& expr) {
  const sys::Observable* what = expr.op == Op::Observed ? &system.observables[sys::ObservableId(expr.index)] : nullptr;
  if (Quantity* read = admit_place(expr)) {
    if (what == nullptr || what->kind != Kind::Valid) read->need_every_value();
  } else if (what != nullptr && !what->is_event() && what->kind != Kind::InState) {
    throw Beyond::words(what->kind == Kind::Time || what->kind == Kind::SentAt
                            ? "it does more with `time` or `age()` than compare it with a constant"
                            : fmt::format("it reads `{}`, which the game does not keep", sys::name_of(system, expr)));
  } else if (expr.op == Op::All || expr.op == Op::Any) {
    throw Beyond::words("it has a quantifier over a list or between varying bounds; count an index between constants, "
                        "as in `all i in 0..3`");
  } else if (builds_list(system, expr)) {
    throw Beyond::words("it builds an array or a struct, and the game keeps only numbers");
  } else {
    for (const Expr& operand : expr.operands) admit_value(operand);
  }
}

Quantity* Board::admit_place(const Expr& expr) {
  const std::optional<Place> place = place_of(system, expr);
  return place ? &quantities_.try_emplace(*place, system, *place).first->second : nullptr;
}

void Board::finish() {
  for (const sys::Check& clause : system.checks) {
    if (clause.kind != sys::Check::Kind::Assumption) continue;
    for (const sys::Property& property : clause.properties) {
      if (property.trigger && is_timeless(property))
        assume(clause, property.claim);
      else
        leave_unused(clause, property.claim);
    }
  }
  for (auto& [place, quantity] : quantities_) quantity.split();
}

/// A clause is an `and` of terms, each of the form "this message passes `implies` this holds".
void Board::assume(const sys::Check& clause, const Formula& term) {
  if (term.kind == Formula::Kind::And) {
    for (const Formula& operand : term.operands) assume(clause, operand);
    return;
  }
  std::set<std::pair<sys::MessageId, sys::PortId>> read;
  SourceIds inputs;
  for_each_observable(term, [&](sys::ObservableId id) {
    const sys::Observable& what = system.observables[id];
    read.emplace(what.message, what.kind == Kind::Previous ? sys::PortId() : what.port);
    if (what.kind == Kind::Received) inputs = sources.behind(what);
  });
  if (read.size() != 1 || inputs.size() != 1) return leave_unused(clause, term);
  try {
    admit(term);
    assumptions_[inputs[0]].kept.push_back(&term);
  } catch (const Beyond&) {
    leave_unused(clause, term);
  }
}

void Board::leave_unused(const sys::Check& clause, const Formula& term) {
  for_each_observable(term, [&](sys::ObservableId id) {
    if (!system.observables[id].message) return;
    for (const SourceId source : sources.behind(system.observables[id])) assumptions_[source].unused.push_back(&clause);
  });
}

const Assumptions& Board::assumptions_on(SourceId input) const {
  static const Assumptions none;
  const auto found = assumptions_.find(input);
  return found != assumptions_.end() ? found->second : none;
}

bool Board::is_set_at_start(const Place& variable) const {
  const sys::Component& component = system.component_of(variable.part);
  const auto sets_it = [&](const sys::Task& task) { return may_set(component, task.body, variable.variable); };
  return may_set(component, component.init, variable.variable) || std::ranges::any_of(component.tasks, sets_it) ||
         (!component.machine.states.empty() && entry_may_set(component, sys::Machine::root, variable.variable));
}

} // namespace archec::verify::conflicts
