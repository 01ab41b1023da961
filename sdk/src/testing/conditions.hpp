// Whether what a case expects holds, after each step and between steps.
#pragma once

#include "lower/script.hpp"
#include "monitor/circuit.hpp"
#include "simulation/simulation.hpp"
#include "testing/instant.hpp"

namespace archec::test {

/// What the model says at that place.
std::string_view text_at(Location where);

class Conditions final : private monitor::Watcher {
public:
  /// Before the run starts.
  Conditions(const sys::Case& test, const lower::Script& script, simulation::Simulation& run);

  /// Is called at each observation and each `turn`, while its events hold and `at_step` gives its truths.
  std::function<void()> on_step;
  Truth at_step(const sys::Expectation& expectation) { return at_present(expectation, true); }
  /// As things stand, with no event.
  Truth between_steps(const sys::Expectation& expectation) { return at_present(expectation, false); }
  /// The same, but where it speaks of events: whether they came in this instant. One event answers only once.
  Truth in_this_instant(const sys::Expectation& expectation);
  /// Whether it had that truth in this instant, at a step that no line has asked about and that is over.
  bool has_been(const sys::Expectation& expectation, Truth truth);
  bool forbids_event(const sys::Expectation& expectation) const {
    return test::forbids_event(clauses_.of(expectation.condition));
  }
  bool joins_two_parts(const sys::Expectation& expectation) const {
    return clauses_.joins_two_parts(clauses_.of(expectation.condition));
  }
  /// Whether the latest `in_this_instant` held by a guess at which events belong together.
  bool guessed() const { return guessed_; }
  /// What `at_step` showed has been the answer to this expectation.
  void use_up(const sys::Expectation& expectation);
  /// The case is about to act, and what came before is no answer to that.
  void forget_events();
  /// It will not be asked about again.
  void retire(const sys::Expectation& expectation);

  /// When one that counts time may next turn by itself.
  Nanoseconds next_turn() const;
  /// That time has come, and all its steps have been taken.
  void turn() { observe({.is_step = false}); }

  /// "brakes is in Idle, ctrl.speed = 3", as they were when it was last judged.
  std::string values_in(const sys::Expectation& expectation);
  /// What judging met since this was last asked.
  eval::RunError take_error() { return std::exchange(error_, eval::RunError::None); }

private:
  using Step = RecentSteps::Step;

  /// A piece that counts time or looks back is followed from the start of the run.
  struct Followed {
    monitor::Circuit circuit;
    monitor::Circuit::Output output = 0;
    Nanoseconds due = engine::never;
    // At the latest look or step:
    eval::RunError error = eval::RunError::None;
    bool has_edge = false;
    // At the latest `on_step`:
    Truth at_step = Truth::False;
    Nanoseconds stepped_at = -1;
  };

  void follow(const sys::Formula& piece, monitor::Interests& interests);
  monitor::Wake observe(monitor::Moment moment) override;
  void keep_step(monitor::Moment moment);
  Truth update(Followed& followed, monitor::Moment moment);
  Truth at_present(const sys::Expectation& expectation, bool at_step);
  Truth now(const sys::Formula& formula, bool at_step);
  Truth at_rest(const sys::Formula& piece);
  Instant instant();
  Truth evaluate(const sys::Expr& expr);
  std::optional<Value> call(const sys::Expr& call);
  void set_clock();

  const lower::Script& script_;
  simulation::Simulation& run_;
  monitor::Engine& monitors_;
  const sys::System& system_;
  Clauses clauses_;
  sys::ObservableId clock_;
  std::map<const sys::Formula*, Followed> followed_;
  std::vector<sys::ObservableId> reads_;
  RecentSteps recent_;
  Step* latest_ = nullptr;         ///< The latest observation, if it is among them.
  std::vector<Value> values_read_; ///< By the latest judgement, unless it read only the present ones.
  /// A call may be a step, whose observation has others judged meanwhile; so there is one for each depth.
  std::array<eval::Evaluator, 2> evaluators_;
  std::size_t depth_ = 0;
  std::map<const sys::Expr*, std::pair<engine::ValueReader, Value>> results_;
  eval::RunError error_ = eval::RunError::None;
  bool guessed_ = false;
};

} // namespace archec::test
