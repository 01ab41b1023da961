// Finds a timeline on which an outline holds, or fails: it draws some at random, and edits each for as long as that
// makes it shorter or more instructive. The seed is fixed, so a formula always gets the same pictures.
#pragma once

#include "meaning/confirm.hpp"
#include "meaning/drafts.hpp"
#include "meaning/misreadings.hpp"
#include "meaning/reading.hpp"

namespace archec::meaning {

enum class Goal : std::uint8_t {
  Holds,     ///< With each property put to the test.
  HoldsIdly, ///< Perhaps only because a trigger never comes.
  Fails,
};

struct Example {
  Timeline timeline;
  Run run;
  /// When the monitor reports the failure. Nothing if it holds, or fails only by going on for ever.
  std::optional<Nanoseconds> broken_at;
  int cost = 0;
};

class Search {
public:
  static constexpr std::size_t most_draws = 20'000;

  /// Its arguments must outlive it.
  Search(const sys::System& bare, const Outline& outline, const Ties& ties, const Pace& pace);

  std::optional<Example> find(Goal goal);
  /// True only if it is certain that there is none: the outline speaks of one step, and every step has been tried.
  bool is_impossible(Goal goal);

private:
  Example polished(Example example, Goal goal);
  /// Nothing unless it meets the goal, the monitor agrees, and it costs less than `limit`.
  std::optional<Example> rated(Timeline timeline, Goal goal, int limit);
  /// Of the run that was read last, whose picture stops at `end`.
  bool meets(Goal goal, Nanoseconds end) const;
  int cost_of_shape(const Timeline& timeline, Goal goal) const;
  int cost_of_misreadings(Goal goal);
  /// Limits count this rather than time, so that every machine finds the same.
  std::size_t work() const { return reading_.truths_read() + misreading_.truths_read(); }

  const sys::System& bare_;
  const Outline& outline_;
  const Ties& ties_;
  const Pace& pace_;
  Atoms events_;
  Drafts drafts_;
  Misreadings misreadings_;
  Reading reading_;
  Reading misreading_;
  Run run_; ///< The one that was read last.
};

} // namespace archec::meaning
