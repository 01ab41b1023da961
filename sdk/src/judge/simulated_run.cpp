#include "judge/simulated_run.hpp"

namespace archec::judge {

SimulatedRun::SimulatedRun(const sys::System& system, Scope scope)
    : engine_(system), evidence_(system), traffic_(system),
      checks_(engine_, traffic_, everything_, scope == Scope::All ? Checks::BuiltIn::With : Checks::BuiltIn::Without) {}

std::vector<Result> SimulatedRun::conclude(const std::string& pass, Nanoseconds end, bool mid_instant) {
  mid_instant ? engine_.break_off(end) : engine_.finish(end);
  // Variables and states go straight to the engine, and stay known once they are.
  for (const sys::ObservableId id : engine_.system().observables.ids())
    if (engine_.observed()[id.index()].known()) evidence_.saw_value_of(id);
  std::vector<Result> results;
  for (const std::unique_ptr<Check>& check : checks_.all())
    results.push_back(to_result(pass, check->subject(), check->conclude(evidence_, end), std::nullopt));
  return results;
}

} // namespace archec::judge
