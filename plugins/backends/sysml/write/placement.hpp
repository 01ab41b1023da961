// Where each transition stands in the text. SysML wants both its ends inside its state, and that state not parallel.
// The order of the text is that of priority, also between a state's transitions and those of the states inside it.
#pragma once

#include "names/states.hpp"

#include <variant>

namespace archec::sysml {

struct PlacedTransition {
  const model::Repeated<model::Transition>* statement = nullptr;
  std::vector<const model::State*> written_in; ///< From the root inward.
  std::size_t depth = 0;                       ///< Which of those it stands in.
  /// From there; empty for `*`.
  std::vector<StateTree::Id> source;
  /// Empty if SysML cannot reach both ends, so that it stays Arche text.
  std::vector<StateTree::Id> target;
};

class Placement {
public:
  using Member = std::variant<const model::State*, const PlacedTransition*>;

  /// Throws Unusable if no text keeps the priorities.
  Placement(const StateTree& tree, const model::State& machine);

  /// Its states and transitions, in the order to write them.
  std::vector<Member> inside(const model::State& state) const;

private:
  void collect(std::vector<const model::State*> blocks);
  void place_all(bool may_move);
  bool fits(PlacedTransition& placed, std::size_t depth) const;
  std::vector<const PlacedTransition*> as_written(const model::State& state) const;
  void check_priorities(const std::vector<const PlacedTransition*>& written) const;

  const StateTree& tree_;
  std::vector<PlacedTransition> all_; ///< By priority.
  std::map<const model::State*, std::vector<const PlacedTransition*>> own_;
  std::map<const model::State*, const PlacedTransition*> first_inside_;
};

} // namespace archec::sysml
