#include "monitor/monitor.hpp"

#include "monitor/clock.hpp"
#include "monitor/readings.hpp"
#include "system/logic.hpp"

namespace archec::monitor {
namespace {

void evaluate_atoms(const sys::Formula& formula, eval::Evaluator& evaluator) {
  evaluator.evaluate(formula.expr);
  for (const sys::Formula& operand : formula.operands) evaluate_atoms(operand, evaluator);
}

} // namespace

Monitor::Monitor(Engine& engine, const sys::Property& property)
    : engine_(engine), property_(property), circuit_(engine) {
  outcome_.sampled_clock = samples_clock(engine.system(), property);
  if (!property.trigger) return;
  trigger_ = circuit_.add(*property.trigger);
  first_of_claim_ = trigger_ + 1;
  if (property.scope == sys::Property::Scope::Always) circuit_.watch_for_unknown(trigger_);
  trigger_is_event_ = is_event(engine.system(), *property.trigger);
  if (!trigger_is_event_) circuit_.watch_between_events(*property.trigger);
}

Circuit::Pass Monitor::observe_circuit(Moment moment) {
  const Circuit::Pass pass = circuit_.observe(moment);
  was_triggered_ = triggered_;
  triggered_ = !property_.trigger || circuit_[trigger_] == Truth::True;
  if (property_.scope == sys::Property::Scope::AtStart && std::exchange(started_, true)) triggered_ = false;
  is_new_trigger_ =
      triggered_ && (!was_triggered_ || (trigger_is_event_ && (!moment.repeats || circuit_.shows_anew(trigger_))));
  if (property_.trigger && is_new_trigger_) ++outcome_.triggers;
  outcome_.blind_spots.observe(circuit_, moment.time, {first_of_claim_, triggered_, trigger_is_event_});
  return pass;
}

void Monitor::finish(Nanoseconds end) {
  outcome_.blind_spots.reach(end);
  close_open_claims(end);
  outcome_.intervals.close(end, true);
  if (const auto [wait, at] = longest_wait_; wait >= 0)
    outcome_.worst = Worst("latency", static_cast<double>(wait) / one_second, "s", at);
}

Interests Monitor::take_interests() {
  Interests interests = std::move(circuit_.interests());
  interests.reads = observables_of(property_);
  interests.clock_tests = clock_tests(engine_.system(), property_);
  return interests;
}

void Monitor::note_error(Nanoseconds time, bool claim_matters) {
  eval::Evaluator& evaluator = engine_.evaluator();
  eval::RunError error = evaluator.take_error();
  if (outcome_.error != eval::RunError::None) return;
  if (!claim_matters && property_.trigger) {
    evaluate_atoms(*property_.trigger, evaluator);
    error = evaluator.take_error();
  }
  outcome_.error = error;
  outcome_.error_at = time;
}

void Monitor::violate(std::int64_t count, Nanoseconds at, Nanoseconds triggered_at, std::span<const Value> captured) {
  outcome_.violations += static_cast<std::uint64_t>(count);
  if (count < 0) outcome_.intervals.join_last(outcome_.violations);
  if (count > 0) outcome_.intervals.open(at, static_cast<std::size_t>(count));
  if (outcome_.first && (!on_violation || count <= 0)) return;
  const Violation violation{at, triggered_at, values_read(present(engine_), property_, captured)};
  if (!outcome_.first) outcome_.first = violation;
  if (on_violation) on_violation(violation);
}

std::string why_not_monitorable(const sys::Property& property) {
  if (property.scope == sys::Property::Scope::Ctl)
    return "a `ctl` formula speaks of all possible runs, and this is one";
  const auto captures = [](const sys::Formula& node) { return !node.captures.empty(); };
  if (contains(property.claim, captures) || (property.trigger && contains(*property.trigger, captures)))
    return "`trigger()` can be followed only in the response to the outermost trigger";
  return {};
}

Method method_for(const sys::System& system, const sys::Property& property) {
  if (property.scope != sys::Property::Scope::Always || !property.captures.empty()) return Method::General;
  if (!has_future(property.claim)) return Method::Invariant;
  return is_window(system, property) ? Method::Window : Method::General;
}

std::unique_ptr<Monitor> watch(Engine& engine, const sys::Property& property) {
  constexpr std::array makers{make_invariant_monitor, make_window_monitor, make_general_monitor};
  std::unique_ptr<Monitor> monitor =
      makers.at(static_cast<std::size_t>(method_for(engine.system(), property)))(engine, property);
  engine.add(*monitor, monitor->take_interests());
  return monitor;
}

} // namespace archec::monitor
