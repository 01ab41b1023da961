#include "judge/simulated_run.hpp"

#include "judge/passage_feed.hpp"
#include "judge/run_evidence.hpp"

namespace archec::judge {

struct SimulatedRun::Parts {
  Parts(const sys::System& system, Checks::BuiltIn built_in)
      : engine(system), evidence(system), traffic(system), checks(engine, traffic, everything, built_in) {}

  monitor::Engine engine;
  RunEvidence evidence;
  Traffic traffic;
  Selection everything;
  Checks checks;
  std::optional<PassageFeed> feed;
  Nanoseconds now = 0;
};

SimulatedRun::SimulatedRun(const sys::System& system, Scope scope)
    : parts_(std::make_unique<Parts>(system, scope == Scope::All ? Checks::BuiltIn::With : Checks::BuiltIn::Without)) {}

SimulatedRun::~SimulatedRun() = default;

monitor::Engine& SimulatedRun::engine() { return parts_->engine; }
void SimulatedRun::prepare() { parts_->feed.emplace(Supply{parts_->engine, parts_->evidence}, parts_->checks); }
bool SimulatedRun::reads_fields(sys::MessageId message) const { return parts_->feed->reads_fields(message); }

void SimulatedRun::advance_to(Nanoseconds time) {
  parts_->now = time;
  parts_->engine.advance_to(time);
}

void SimulatedRun::sends(const sys::Passage& passage) { parts_->feed->sends(passage); }
void SimulatedRun::publishes(const sys::Passage& passage) {
  parts_->feed->publishes(passage, parts_->now, parts_->now);
}
void SimulatedRun::receives(const sys::Passage& passage, bool passes_on) { parts_->feed->receives(passage, passes_on); }

void SimulatedRun::step() { parts_->feed->step(parts_->now); }

std::vector<Result> SimulatedRun::conclude(const std::string& pass, Nanoseconds end) {
  monitor::Engine& engine = parts_->engine;
  engine.finish(end);
  // Variables and states go straight to the engine, and stay known once they are.
  for (const sys::ObservableId id : engine.system().observables.ids())
    if (engine.observed()[id.index()].known()) parts_->evidence.saw_value_of(id);
  std::vector<Result> results;
  for (const std::unique_ptr<Check>& check : parts_->checks.all())
    results.push_back(to_result(pass, check->subject(), check->conclude(parts_->evidence, end), std::nullopt));
  return results;
}

} // namespace archec::judge
