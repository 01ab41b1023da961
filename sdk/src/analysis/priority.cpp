#include "analysis/priority.hpp"

#include <algorithm>
#include <tuple>

namespace archec::sys {

Priority::Priority(const Machine& machine, const StateTree& tree)
    : machine_(machine), rank_(machine.transitions.size()) {
  for (const TransitionId id : machine.transitions.ids()) order_.push_back(id);
  std::ranges::sort(order_, {}, [&](TransitionId id) {
    const Transition& t = machine.transitions[id];
    const auto place =
        t.preempts ? std::pair(tree.way_in(t.source), t.from_any) : std::pair(tree.way_out(t.source), !t.from_any);
    return std::tuple(!t.preempts, place, t.guard.kind == Guard::Kind::Else, t.inherited, id);
  });
  for (std::uint32_t rank = 0; rank < order_.size(); ++rank) rank_[order_[rank].index()] = rank;
}

StateId Priority::disabled_in(TransitionId id) const {
  const Transition& transition = machine_.transitions[id];
  return transition.from_any ? transition.target : StateId();
}

} // namespace archec::sys
