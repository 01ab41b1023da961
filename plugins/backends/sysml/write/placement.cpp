#include "write/placement.hpp"

#include "base/unusable.hpp"
#include "model/priority.hpp"

#include <algorithm>
#include <set>

namespace archec::sysml {

using namespace model;

Placement::Placement(const StateTree& tree, const State& machine) : tree_(tree) {
  collect({&machine});
  std::ranges::stable_sort(all_, {}, [](const PlacedTransition& placed) { return rank_of(*placed.statement); });
  // Arche text in a guard or an action may name a state, and must mean the same one after a move.
  place_all(tree.has_unique_names());
  if (std::ranges::is_sorted(as_written(machine))) return;
  place_all(false);
  check_priorities(as_written(machine));
}

std::vector<Placement::Member> Placement::inside(const State& state) const {
  const auto found = own_.find(&state);
  const std::vector<const PlacedTransition*> none;
  const std::vector<const PlacedTransition*>& own = found == own_.end() ? none : found->second;
  std::vector<Member> members;
  auto next = own.begin();
  for (const State& child : state.children) {
    if (const auto inner = first_inside_.find(&child); inner != first_inside_.end())
      while (next != own.end() && *next < inner->second) members.emplace_back(*next++);
    members.emplace_back(&child);
  }
  members.insert(members.end(), next, own.end());
  return members;
}

void Placement::collect(std::vector<const State*> blocks) {
  const State& state = *blocks.back();
  for (const Repeated<Transition>& statement : state.transitions) all_.push_back({&statement, blocks});
  blocks.emplace_back();
  for (const State& child : state.children) {
    blocks.back() = &child;
    collect(blocks);
  }
}

void Placement::place_all(bool may_move) {
  own_.clear();
  first_inside_.clear();
  // Once a transition has left a state, the later ones follow it, so as to stay behind it.
  std::set<const State*> left;
  for (PlacedTransition& placed : all_) {
    const std::vector<const State*>& blocks = placed.written_in;
    const std::size_t own = blocks.size() - 1;
    const bool moves = may_move && placed.statement->item && placed.statement->item->source;
    bool is_placed = false;
    for (std::size_t depth = own; moves && !is_placed; --depth) {
      is_placed = !left.contains(blocks[depth]) && fits(placed, depth);
      if (depth == 0 || blocks[depth]->count) break;
    }
    if (!is_placed) fits(placed, own);
    left.insert(blocks.begin() + static_cast<std::ptrdiff_t>(placed.depth) + 1, blocks.end());
    own_[blocks[placed.depth]].push_back(&placed);
    for (const State* around : std::span(blocks).first(placed.depth + 1)) first_inside_.try_emplace(around, &placed);
  }
}

/// Puts it at that depth, as Arche text if it does not fit.
bool Placement::fits(PlacedTransition& placed, std::size_t depth) const {
  placed = {placed.statement, placed.written_in, depth};
  const std::optional<Transition>& transition = placed.statement->item;
  const StateTree::Id block = tree_.id_of(*placed.written_in[depth]);
  if (!transition || tree_[block].is_parallel) return false;
  const auto way_to = [&](const std::optional<Expr>& end) {
    const auto state = end ? tree_.find(*end, tree_.id_of(*placed.written_in.back())) : std::nullopt;
    return state ? tree_.way(block, *state) : std::nullopt;
  };
  const auto source = transition->source ? way_to(transition->source) : std::vector<StateTree::Id>();
  const auto target = way_to(transition->target ? transition->target : transition->source);
  if (!source || !target) return false;
  placed.source = *source;
  placed.target = *target;
  return true;
}

std::vector<const PlacedTransition*> Placement::as_written(const State& state) const {
  std::vector<const PlacedTransition*> written;
  for (const Member& member : inside(state)) {
    if (const auto* const* inner = std::get_if<const State*>(&member))
      std::ranges::copy(as_written(**inner), std::back_inserter(written));
    else
      written.push_back(std::get<const PlacedTransition*>(member));
  }
  return written;
}

/// A file that is not text can list a state's transitions on both sides of one that belongs to the state around it.
void Placement::check_priorities(const std::vector<const PlacedTransition*>& written) const {
  std::map<std::string, const PlacedTransition*> latest;
  for (const PlacedTransition* placed : written) {
    const std::optional<Transition>& transition = placed->statement->item;
    if (!transition || !transition->source) continue;
    const auto state = tree_.find(*transition->source, tree_.id_of(*placed->written_in.back()));
    const PlacedTransition*& before = latest[state ? std::to_string(*state) : transition->source->text];
    if (before != nullptr && placed < before)
      throw Unusable("not-exportable", transition->where, "this transition cannot keep its priority in SysML text",
                     "put all the transitions from its state in one block");
    before = placed;
  }
}

} // namespace archec::sysml
