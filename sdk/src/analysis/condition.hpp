// Conditions in disjunctive normal form, over sets of values and active states.
#pragma once

#include "analysis/state_tree.hpp"
#include "analysis/value_set.hpp"

namespace archec::sys {

/// One way for a condition to hold.
struct Situation {
  /// What each subject must be, in the order of their numbers. Subjects are taken to be independent of each other.
  std::vector<std::pair<std::uint32_t, ValueSet>> values;
  std::vector<StateId> active;
  std::vector<StateId> inactive;
};

/// It may admit more than what it was made from, never less.
class Condition {
public:
  explicit Condition(bool truth = true) : ways_(truth ? 1 : 0) {}
  /// True, for want of knowing better.
  static Condition unknown();
  static Condition is_among(std::uint32_t subject, ValueSet values);
  static Condition in_state(StateId state, bool active);

  static Condition either(Condition a, const Condition& b);
  static Condition both(const Condition& a, const Condition& b, const StateTree& tree);

  bool can_hold() const { return !ways_.empty(); }
  bool can_hold_with(const Condition& other, const StateTree& tree) const;
  /// False if a piece of it was unknown, or had too many ways to hold.
  bool is_exact() const { return exact_; }

private:
  std::vector<Situation> ways_;
  bool exact_ = true;
};

} // namespace archec::sys
