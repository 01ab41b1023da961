// Whether what a case expects holds, after each step and between steps.
#pragma once

#include "recent_steps.hpp"

#include "lower/script.hpp"
#include "monitor/circuit.hpp"
#include "simulation/simulation.hpp"

namespace archec::test {

using monitor::Truth;

class Conditions final : private monitor::Watcher {
public:
  /// Before the run starts.
  Conditions(const sys::Case& test, const lower::Script& script, simulation::Simulation& run);

  /// Is called at each observation, while its events hold and `at_step` gives its truths.
  std::function<void()> on_step;
  Truth at_step(const sys::Expectation& expectation);
  /// As things stand, with no event.
  Truth between_steps(const sys::Expectation& expectation);
  /// The same, unless it speaks of events: then whether they came in this instant. One event answers only once.
  Truth in_this_instant(const sys::Expectation& expectation);
  /// An event that `at_step` showed has been the answer to this expectation.
  void use_up(const sys::Expectation& expectation);
  /// The case is about to act, and what came before is no answer to that.
  void forget_events();
  /// It will not be asked about again.
  void retire(const sys::Expectation& expectation) { followed_.erase(&expectation); }

  /// When one that counts time may next turn by itself.
  Nanoseconds next_turn() const;
  /// That time has come, and all its steps have been taken.
  void turn();

  /// "brakes is in Idle, ctrl.speed = 3", as they were when it was last judged.
  std::string values_in(const sys::Expectation& expectation);
  /// What judging met since this was last asked.
  eval::RunError take_error() { return std::exchange(error_, eval::RunError::None); }

private:
  /// A condition that counts time or looks back, or that is watched and has events, is followed from the start of the
  /// run.
  struct Followed {
    monitor::Circuit circuit;
    monitor::Circuit::Output output = 0;
    Nanoseconds due = engine::never;
    eval::RunError error = eval::RunError::None; ///< At the latest look or step.
    Truth at_step = Truth::False;
    Nanoseconds stepped_at = -1;
    bool fails_only_at_events = false;
    Nanoseconds false_at = -1; ///< Because of an event.
    Nanoseconds true_at = -1;
    std::uint64_t times_true = 0; ///< In that instant, less those that were used up.
  };

  monitor::Wake observe(monitor::Moment moment) override;
  Truth update(Followed& followed, bool is_step);
  Truth truth_of(Followed& followed, Truth truth);
  Truth in_this_instant(const sys::Expectation& expectation, Followed& followed);
  Truth in_recent_steps(const sys::Formula& condition);
  Truth evaluate(const sys::Formula& formula);
  Truth evaluate(const sys::Formula& formula, eval::Evaluator& evaluator);
  std::optional<Value> call(const sys::Expr& call);
  void set_clock();

  const lower::Script& script_;
  simulation::Simulation& run_;
  monitor::Engine& monitors_;
  const sys::System& system_;
  sys::ObservableId clock_;
  std::map<const sys::Expectation*, Followed> followed_;
  std::vector<sys::ObservableId> events_; ///< That the others read.
  RecentSteps recent_;
  /// A call may be a step, whose observation has others judged meanwhile; so there is one for each depth.
  std::array<eval::Evaluator, 2> evaluators_;
  std::size_t depth_ = 0;
  std::map<const sys::Expr*, std::pair<engine::ValueReader, Value>> results_;
  eval::RunError error_ = eval::RunError::None;
};

} // namespace archec::test
