#pragma once

#include "analysis/state_tree.hpp"
#include "system/component.hpp"

namespace archec::sys {

/// For each state and region, whether a path leads to it from the start, by `goto` and the transitions that can fire.
std::vector<bool> reachable_states(const Component& component, const StateTree& tree,
                                   const std::vector<bool>& can_fire);

/// For each state, whether one of the transitions that `fire` leaves it whichever state inside it is active.
std::vector<bool> states_with_a_way_out(const Machine& machine, const StateTree& tree, const std::vector<bool>& fire);

} // namespace archec::sys
