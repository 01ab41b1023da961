// The order in which a machine's transitions are offered a trigger. Nothing else works it out.
#pragma once

#include "analysis/state_tree.hpp"

namespace archec::sys {

/// One order of all transitions, which holds whatever the trigger and the active states:
///
/// 1. those that preempt, outermost first; then the others, innermost first
/// 2. regions in the order written
/// 3. a block's `*` transitions count as lying between the states in the block and the state that the block is
/// 4. from one source: the derived component's before inherited ones, each in the order written, and `else` last
///
/// Of the transitions whose sources are the same or lie inside each other, the first that is enabled fires. So each
/// region can fire one. Spontaneous transitions have a place too, which means nothing.
class Priority {
public:
  Priority(const Machine& machine, const StateTree& tree);

  const std::vector<TransitionId>& in_order() const { return order_; }
  bool comes_before(TransitionId a, TransitionId b) const { return rank_[a.index()] < rank_[b.index()]; }
  /// The state that disables the transition while it is active, or none: the `X` of `* -> X`.
  StateId disabled_in(TransitionId id) const;

private:
  const Machine& machine_;
  std::vector<TransitionId> order_;
  std::vector<std::uint32_t> rank_;
};

} // namespace archec::sys
