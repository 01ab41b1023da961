#include "judge/gates.hpp"

#include "monitor/clock.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::judge {

Gate::Gate(monitor::Engine& engine, sys::LogCheck kind)
    : engine_(engine), conditions_{.claim = sys::truth(true)}, circuit_(engine) {
  for (const sys::MonitorCondition& condition : engine.system().monitor_conditions)
    if (std::ranges::count(condition.checks, kind) > 0)
      conditions_.claim = conjunction(std::move(conditions_.claim), condition.condition);
  if (is_truth(conditions_.claim, true)) return;
  open_ = was_ever_open_ = false;
  output_ = circuit_.add(conditions_.claim);
  circuit_.watch_between_events(conditions_.claim);
  monitor::Interests interests = std::move(circuit_.interests());
  interests.reads = observables_of(conditions_);
  interests.clock_tests = monitor::clock_tests(engine.system(), conditions_);
  engine.add(*this, std::move(interests));
}

monitor::Wake Gate::observe(monitor::Moment moment) {
  const monitor::Circuit::Pass pass = circuit_.observe(moment);
  engine_.evaluator().take_error(); // It has a defined result, and must not be blamed on the next monitor.
  finish(moment.time);
  if (circuit_[output_] == monitor::Truth::Unknown) unknown_since_ = moment.time;
  if (open_ != (circuit_[output_] == monitor::Truth::True)) {
    open_ = !open_;
    was_ever_open_ = true;
    for (const auto& turn : listeners_) turn(moment.time);
  }
  return pass.wake();
}

void Gate::finish(Nanoseconds end) {
  unknown_time_ += end - std::min(end, std::exchange(unknown_since_, monitor::never));
}

std::string Gate::why_unknown(const Evidence& evidence) const {
  for (const sys::ObservableId id : observables_of(conditions_))
    for (const std::string& why : {evidence.why_blind_to(id), evidence.why_unknown(id),
                                   evidence.why_mixed(engine_.system().observables[id].message)})
      if (!why.empty()) return fmt::format("it applies while `{}`, and {}", conditions_.claim.text, why);
  return {};
}

std::string Gate::why_shut() const {
  return was_ever_open_ ? "" : fmt::format("`{}` never held, so nothing was put to the test", conditions_.claim.text);
}

} // namespace archec::judge
