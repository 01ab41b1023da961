#include "analysis/state_tree.hpp"

namespace archec::sys {

StateTree::StateTree(const Machine& machine) : machine_(machine), walk_(machine.states.size()) {
  std::uint32_t count = 0;
  if (!machine.states.empty()) number(Machine::root, count);
}

void StateTree::number(StateId state, std::uint32_t& count) {
  walk_[state.index()].first = count++;
  for (const StateId child : machine_.states[state].children) number(child, count);
  walk_[state.index()].second = count++;
}

bool StateTree::has_regions(StateId state) const {
  const std::vector<StateId>& children = machine_.states[state].children;
  return !children.empty() && machine_.states[children.front()].kind == State::Kind::Region;
}

bool StateTree::can_be_active_together(StateId a, StateId b) const {
  if (within(a, b) || within(b, a)) return true;
  while (!within(b, a)) a = machine_.states[a].parent;
  return has_regions(a);
}

StateId StateTree::scope_of(const Transition& transition) const {
  StateId scope = transition.from_any ? transition.source : machine_.states[transition.source].parent;
  while (scope && (scope == transition.target || !within(transition.target, scope)))
    scope = machine_.states[scope].parent;
  return scope ? scope : Machine::root;
}

} // namespace archec::sys
