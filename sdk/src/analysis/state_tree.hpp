#pragma once

#include "system/machine.hpp"

namespace archec::sys {

/// How the states and regions of a machine lie to each other.
class StateTree {
public:
  explicit StateTree(const Machine& machine);

  /// A walk in the order written counts as it goes down into each state, and as it comes back out of it.
  std::uint32_t way_in(StateId state) const { return walk_[state.index()].first; }
  std::uint32_t way_out(StateId state) const { return walk_[state.index()].second; }

  /// Whether `inner` is `outer`, or lies inside it.
  bool within(StateId inner, StateId outer) const {
    return way_in(outer) <= way_in(inner) && way_out(inner) <= way_out(outer);
  }
  bool has_regions(StateId state) const;
  bool can_be_active_together(StateId a, StateId b) const;
  /// What stays active around a transition that has a target. All that is below it is left, or entered.
  StateId scope_of(const Transition& transition) const;

private:
  void number(StateId state, std::uint32_t& count);

  const Machine& machine_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> walk_;
};

} // namespace archec::sys
