#include "game.hpp"

#include <ranges>

namespace archec::verify::conflicts {

Terms exact_terms(const Requirements& requirements, Rivals rivals) {
  Terms terms{.rivals = std::move(rivals)};
  for (const Requirement* requirement : in_close_order(requirements)) terms.stakes.push_back({requirement});
  return terms;
}

Game::Game(const Board& board, Bounds bounds, const Terms& terms, Diagrams& diagrams, Slots* slots)
    : has_rivals_(!terms.rivals.empty()), diagrams_(diagrams), moves_(board, terms.rivals, diagrams_),
      memory_(diagrams_) {
  if (slots != nullptr) moves_.follow(*slots, memory_);
  Values values(board, diagrams_, moves_, memory_);
  Debts debts(board, bounds, diagrams_, values, memory_);
  for (const Stake& stake : terms.stakes) {
    presence_[stake.requirement] = stake.is_optional ? diagrams_.holds(diagrams_.new_bit(Owner::Search)) : Bdd(true);
    Bdd& kept = kept_[stake.requirement] = Bdd(true);
    for (const sys::Property* property : stake.requirement->properties) kept &= debts.kept(*property, stake.patience);
  }
  // From the last bits to the first, so that what is joined already need not be built again.
  for (const Stake& stake : terms.stakes | std::views::reverse)
    all_kept_ &= ~presence(stake.requirement) | kept_.at(stake.requirement);
  for (const SourceId input : moves_.inputs())
    for (const sys::Formula* assumption : board.assumptions_on(input).kept) allowed_ &= debts.kept(*assumption);
}

std::vector<Requirements> Game::solve(std::span<const Requirements> known, std::size_t most) {
  const Bdd in_question = ~contains_any(known);
  lasting_ = {in_question};
  while (true) {
    const Bdd good_moves = leading_to(lasting_.back());
    const Bdd lost = in_question & ~starting_with(good_moves);
    if (!lost.never()) return smallest_sets_in(lost, most);
    const Bdd lasting_longer = lasting_with(good_moves);
    if (lasting_longer == lasting_.back()) return {};
    lasting_.push_back(lasting_longer);
  }
}

Bdd Game::winning_timetables() {
  Bdd lasting(true);
  while (true) {
    const Bdd good_moves = leading_to(lasting);
    if (const Bdd before = std::exchange(lasting, lasting_with(good_moves)); before == lasting)
      return starting_with(good_moves);
  }
}

Bdd Game::starting_with(Bdd moves) {
  using enum Owner;
  return diagrams_.exists({Environment, Implementation, Rival, Memory}, moves_.start() & memory_.initial() & all_kept_,
                          moves);
}

Bdd Game::unanswerable(Bdd moves) {
  return allowed_ &
         ~diagrams_.exists({Owner::Implementation}, whatever_rivals_do(all_kept_), whatever_rivals_do(moves));
}

Bdd Game::presence(const Requirement* requirement) const {
  const auto found = presence_.find(requirement);
  return found != presence_.end() ? found->second : Bdd(false);
}

Bdd Game::contains_any(std::span<const Requirements> sets) const {
  Bdd any;
  for (const Requirements& set : sets) {
    Bdd all(true);
    for (const Requirement* member : set) all &= presence(member);
    any |= all;
  }
  return any;
}

std::vector<Requirements> Game::smallest_sets_in(Bdd sets, std::size_t most) const {
  std::vector<Requirements> found;
  while (!sets.never() && found.size() < most) {
    Requirements& set = found.emplace_back();
    Bdd narrowed = sets;
    for (const auto& [requirement, present] : presence_) {
      if (narrowed.lies_in(present))
        set.push_back(requirement);
      else
        narrowed &= ~present;
    }
    sets &= ~contains_any({&set, 1});
  }
  return found;
}

} // namespace archec::verify::conflicts
