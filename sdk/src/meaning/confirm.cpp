#include "meaning/confirm.hpp"

#include "monitor/monitor.hpp"

namespace archec::meaning {
namespace {

void play(const Run& run, Atoms events, monitor::Engine& engine) {
  const sys::Table<sys::Observable>& observables = engine.system().observables;
  std::vector<Value> observed(observables.size());
  for (const Run::Step& step : run.steps) {
    engine.advance_to(step.time);
    show(step, events, observed);
    for (const sys::ObservableId id : observables.ids()) {
      if (!observables[id].is_event())
        engine.set(id, observed[id.index()]);
      else if (observed[id.index()].is_true())
        engine.raise(id);
    }
    engine.step();
  }
  engine.break_off(run.end);
}

} // namespace

Monitored monitored(const sys::System& bare, const Outline& outline, const Run& run) {
  monitor::Engine engine(bare);
  std::vector<std::unique_ptr<monitor::Monitor>> monitors;
  monitors.reserve(outline.properties.size());
  for (const sys::Property& property : outline.properties) monitors.push_back(watch(engine, property));
  play(run, events_of(outline), engine);

  Monitored seen;
  for (const auto& monitor : monitors) {
    const monitor::Outcome& outcome = monitor->outcome();
    if (outcome.first) seen.broken_at = std::min(seen.broken_at.value_or(monitor::never), outcome.first->at);
    seen.awaits = seen.awaits || outcome.awaited_from;
    seen.gave_up = seen.gave_up || !outcome.gave_up.empty();
  }
  return seen;
}

} // namespace archec::meaning
