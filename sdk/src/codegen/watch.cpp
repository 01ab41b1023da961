#include "codegen/watch.hpp"

#include "lower/refusal.hpp"
#include "monitor/clock.hpp"
#include "system/logic.hpp"
#include "system/naming.hpp"

namespace archec::codegen {
namespace {

using Kind = sys::Formula::Kind;
using monitor::Method;

/// A gate and a node are known by 16 bits.
constexpr std::size_t most_gates = 30'000;

sys::Expr piece_of(const sys::System& system, const sys::Expr& whole, std::uint32_t position) {
  const sys::Type& type = system.types[whole.type];
  if (!type.is_list()) return {sys::Op::Member, type.members[position].type, position, {}, {whole}, whole.where};
  return {
      sys::Op::Element, type.element, 0, {}, {whole, {.type = sys::types::integer, .value = Value::integer(position)}},
      whole.where};
}

void add_claim(const sys::System& system, Monitor& made) {
  const sys::Formula& claim = made.property.claim;
  Circuit& circuit = made.circuit;
  if (made.method == Method::General) {
    made.future.emplace(claim, circuit);
  } else if (made.method == Method::Invariant) {
    made.claim = circuit.add(claim);
    made.counts_each = made.trigger_is_event || fails_only_at_events(system, claim);
    if (!made.counts_each) circuit.watch_between_events(claim);
    circuit.watch_for_unknown(made.claim);
  } else {
    const sys::Formula& answer = claim.operands[1];
    made.claim = circuit.add(answer);
    const bool by_event = claim.kind == Kind::Until ? is_event(system, answer) : fails_only_at_events(system, answer);
    if (!made.trigger_is_event || !by_event) circuit.watch_between_events(answer);
  }
}

void fill(const sys::System& system, Readers& readers, Monitor& made) {
  const sys::Property& property = made.property;
  for (const sys::Expr& capture : property.captures)
    made.captures.push_back(readers.add(capture, sys::name_of(system, capture)));
  if (property.trigger) {
    made.trigger = made.circuit.add(*property.trigger);
    made.trigger_is_event = is_event(system, *property.trigger);
    if (!made.trigger_is_event) made.circuit.watch_between_events(*property.trigger);
  }
  add_claim(system, made);
  made.reads_clock = std::ranges::any_of(observables_of(property), [&](sys::ObservableId id) {
    return system.observables[id].kind == sys::Observable::Kind::Time;
  });
  for (const sys::Expr* test : monitor::clock_tests(system, property))
    made.clock_tests.push_back(readers.add(*test, "What time alone can turn."));
}

void watch(const sys::System& system, Readers& readers, const sys::Property& property, WatchedCheck& check) {
  if (std::string why = monitor::why_not_monitorable(property); !why.empty()) {
    check.unwatched = std::move(why);
    return;
  }
  const std::size_t before = readers.size();
  check.monitors.push_back({property, monitor::method_for(system, property), {system, readers, property.captures}});
  try {
    fill(system, readers, check.monitors.back());
  } catch (const lower::Refusal& refusal) {
    check.monitors.pop_back();
    readers.drop_from(before);
    check.unwatched = refusal.what();
    check.is_beyond_code = true;
  }
}

} // namespace

std::uint32_t Circuit::add(Gate gate) {
  if (gates.size() == most_gates) throw lower::Refusal({}, "it has too many operators");
  gates.push_back(gate);
  return static_cast<std::uint32_t>(gates.size() - 1);
}

std::uint32_t Circuit::add(const sys::Formula& formula) {
  if (formula.operands.empty()) return add_reader(formula, formula.expr);
  Gate gate{{.formula = &formula, .kind = formula.kind}};
  gate.left = add(formula.operands.front());
  gate.right = formula.operands.size() > 1 ? add(formula.operands[1]) : gate.left;
  gate.reads_captures = gates[gate.left].reads_captures || gates[gate.right].reads_captures;
  if (formula.looks_back()) gate.learn_operands(system_, settling);
  if (formula.kind == Kind::Surely) watch_for_unknown(gate.left);
  return add(gate);
}

std::uint32_t Circuit::add_reader(const sys::Formula& formula, const sys::Expr& expr) {
  Gate gate{{.formula = &formula, .kind = formula.kind}};
  gate.reads_captures = contains(expr, [](const sys::Expr& each) { return each.op == sys::Op::Captured; });
  const sys::Type& type = system_.types[expr.type];
  // An array or a struct changes if any piece of it does.
  const std::size_t pieces = type.length + type.members.size();
  for (std::uint32_t i = 0; i < pieces; ++i) {
    gate.kind = Kind::Or;
    gate.right = add_reader(formula, piece_of(system_, expr, i));
    gate.left = i == 0 ? gate.right : add(gate);
  }
  if (pieces > 0) return gate.left;
  for_each_observable(expr, [&](sys::ObservableId id) {
    settling.is_needed = settling.is_needed || (system_.observables[id].is_event() && formula.kind == Kind::Changes);
  });
  gate.reader = readers_.add(expr, formula.text, captures_);
  return add(gate);
}

std::uint32_t Circuit::add_leaf(const sys::Formula& formula) {
  const std::uint32_t gate = add(formula);
  watch_between_events(formula);
  return gate;
}

void Circuit::watch_between_events(const sys::Formula& formula) {
  settling.is_needed = settling.is_needed || !is_steady(system_, formula);
}

void Circuit::watch_for_unknown(std::uint32_t gate) {
  const sys::Formula& formula = *gates[gate].formula;
  gates[gate].is_watched = true;
  gates[gate].is_only_at_messages = needs_message(system_, formula, true) || needs_message(system_, formula, false);
}

std::string WatchedCheck::about() const {
  return unwatched.empty() ? check.title : (monitors.empty() ? "No monitor: " : "Only partly monitored: ") + unwatched;
}

std::deque<WatchedCheck> watch_checks(const sys::System& system, Readers& readers) {
  std::deque<WatchedCheck> all;
  for (const sys::Check& check : system.checks) {
    WatchedCheck& watched = all.emplace_back(WatchedCheck{check});
    watched.unwatched = check.skipped.empty() ? check.not_checkable : check.skipped;
    if (!check.skipped.empty()) continue;
    for (const sys::Property& property : check.properties) watch(system, readers, property, watched);
  }
  return all;
}

} // namespace archec::codegen
