// Goes through the lines of one case.
#pragma once

#include "conditions.hpp"

namespace archec::test {

/// Why a case stopped early.
struct Stop {
  Verdict verdict = Verdict::Fail;
  simulation::Failure why;
};

class CaseRun {
public:
  CaseRun(const sys::Case& test, const lower::Script& script, simulation::Simulation& run, std::uint64_t most_steps);

  std::optional<Stop> run();
  /// The `always` and `never` lines that had nothing but unknown values to judge.
  std::vector<const sys::Expectation*> never_known() const;

private:
  struct Watch {
    const sys::Expectation* expectation;
    bool was_known = false;
  };

  void take(const sys::CaseStep& step);
  void stimulate(const sys::Stimulus& stimulus);
  void stub(const sys::Stimulus& stub);
  void fire(const sys::Stimulus& fire);
  std::string why_not_enabled(const sys::Stimulus& fire);

  void expect(const sys::Expectation& expectation, Nanoseconds began);
  void await(const sys::Expectation& expectation, Nanoseconds deadline);
  void judge(Watch& watch, Truth truth);
  void after_step();
  void between_steps();
  /// Ends the case if judging the expectation met a run-time error, and otherwise gives its truth back.
  Truth checked(const sys::Expectation& expectation, Truth truth);
  void fail(const sys::Expectation& expectation, const std::string& when, const std::string& found);

  /// Runs all that is due before `time`, or with `through` in that instant too. It ends early once the case has
  /// stopped, or has what it awaits.
  void run_to(Nanoseconds time, bool through);
  bool reaches(Nanoseconds time, Location where);
  void stop(Verdict verdict, Location where, const std::string& message);
  bool has_stopped();

  const sys::Case& test_;
  const lower::Script& script_;
  simulation::Simulation& run_;
  const sys::System& system_;
  std::uint64_t most_steps_;
  Conditions conditions_;
  std::vector<Watch> watches_;
  const sys::Expectation* awaited_ = nullptr;
  bool has_come_ = false;
  Location line_; ///< The one that is running.
  std::optional<Stop> stop_;
};

} // namespace archec::test
