// Goes through the lines of one case.
#pragma once

#include "testing/doubts.hpp"

namespace archec::test {

/// Of `eventually`, in a case that gives none.
inline constexpr Nanoseconds usual_timeout = 100'000'000;

/// Whether a `fire` means that transition of its part.
bool names(const sys::Stimulus& fire, const prog::Transition& transition);

/// Why a case stopped early.
struct Stop {
  Verdict verdict = Verdict::Fail;
  simulation::Failure why;
};

class CaseRun {
public:
  CaseRun(const sys::Case& test, Verified verified, const lower::Script& script, simulation::Simulation& run,
          std::uint64_t most_steps);

  std::optional<Stop> run();
  // Once it has run to its end:
  /// The lines that did less than they seem to.
  std::vector<Note> doubts() const;
  const Mixups& mixups() const { return mixups_; }
  /// Whether any expectation had more than unknown values to judge.
  bool judged_anything() const;

private:
  struct Watch {
    const sys::Expectation* expectation;
    std::uint64_t first_move = 0;
    bool was_known = false;
  };
  struct Ramp {
    Location where;
    Nanoseconds end = 0;
  };

  void take(const sys::CaseStep& step);
  void stimulate(const sys::Stimulus& stimulus);
  void stub(const sys::Stimulus& stub);
  void fire(const sys::Stimulus& fire);
  std::string why_not_enabled(const sys::Stimulus& fire);

  void expect(const sys::Expectation& expectation, Nanoseconds began);
  void watch(const sys::Expectation& expectation, Nanoseconds began);
  void expect_once(const sys::Expectation& expectation, Nanoseconds began);
  void await(const sys::Expectation& expectation, Nanoseconds deadline);
  void judge(Watch& watch, Truth truth);
  void after_step();
  void between_steps();
  /// Ends the case if judging the expectation met a run-time error, and otherwise gives its truth back.
  Truth checked(const sys::Expectation& expectation, Truth truth);
  void fail(const sys::Expectation& expectation, const std::string& when, const std::string& found);
  std::optional<Mixup> mixup_in_this_instant(const sys::Expectation& expectation) const;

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
  Mixups mixups_;
  Doubts doubts_;
  std::vector<Watch> watches_;
  std::map<std::string, Ramp> ramps_; ///< The latest of each variable.
  const sys::Expectation* awaited_ = nullptr;
  Nanoseconds acted_at_ = -1;
  bool has_expected_ = false;       ///< Since then.
  std::uint64_t stimulus_move_ = 0; ///< The first of the latest stimulus.
  bool has_come_ = false;
  Location line_; ///< The one that is running.
  std::optional<Stop> stop_;
};

} // namespace archec::test
