#include "search.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t most_conflicts = 256;
/// Up to this size, all subsets of a group are played at once.
constexpr std::size_t small_group = 16;

Requirements united(Requirements a, const Requirements& b) {
  a.insert(a.end(), b.begin(), b.end());
  std::ranges::sort(a);
  return a;
}

class Search {
public:
  Search(const Board& board, Bounds bounds) : board_(board), bounds_(bounds) {}

  Outcome run(Requirements group) {
    std::erase_if(group, [&](const Requirement* requirement) { return !can_hold_alone(requirement); });
    // Conflicts among neighbours are cheap to find, and are then known even if the whole is too large.
    if (group.size() > small_group)
      for (const Requirements& neighbours : neighbourhoods_in(group))
        if (neighbours != group) attempt(neighbours, usual_allowance);
    for (const Requirements& rest : groups_in(group))
      if (const std::optional<Beyond> limit = attempt(rest, last_allowance)) outcome_.unfinished = limit->what();
    std::ranges::sort(outcome_.conflicts);
    return std::move(outcome_);
  }

private:
  bool can_hold_alone(const Requirement* requirement) {
    const std::size_t known = outcome_.conflicts.size();
    const std::optional<Beyond> limit = attempt({requirement}, usual_allowance);
    if (limit) outcome_.left_out.emplace_back(requirement, *limit);
    return !limit && outcome_.conflicts.size() == known;
  }

  /// Finds all conflicts among these, or gives the limit that it met.
  std::optional<Beyond> attempt(const Requirements& requirements, Allowance allowance) {
    allowance_ = allowance;
    try {
      for (std::vector<Requirements> lost; !(lost = lost_sets(requirements)).empty();)
        for (const Requirements& set : lost) examine(set);
    } catch (const Beyond& limit) {
      return limit;
    }
    return std::nullopt;
  }

  /// Some sets that cannot be met with their present patience, and contain no known conflict. If there is any, there is
  /// one with all that are in no known conflict; so only the others need be optional.
  std::vector<Requirements> lost_sets(const Requirements& requirements) {
    const bool is_small = requirements.size() <= small_group;
    std::set<const Requirement*> suspects;
    for (const Requirements& conflict : outcome_.conflicts)
      if (std::ranges::includes(requirements, conflict)) suspects.insert(conflict.begin(), conflict.end());
    std::vector<Stake> stakes = hasty_stakes(requirements);
    for (Stake& stake : stakes) stake.is_optional = is_small || suspects.contains(stake.requirement);
    return Game(board_, bounds_, stakes, allowance_).solve(outcome_.conflicts, is_small ? most_conflicts : 1);
  }

  void examine(const Requirements& lost) {
    const auto lies_in_it = [&](const Requirements& conflict) { return std::ranges::includes(lost, conflict); };
    // What was learnt since it was lost may have settled it.
    if (lost.size() <= small_group && (std::ranges::any_of(outcome_.conflicts, lies_in_it) || !loses_in_haste(lost)))
      return;
    const Requirements core = needed({}, in_close_order(lost), false);
    // Its subsets can be met even in haste, so if it is a conflict, it is a minimal one.
    if (loses(exact_stakes(core))) return add_conflict(core);
    while (loses_in_haste(core))
      for (const Requirement* member : core) patience_[member] = std::clamp(2 * patience_[member], 1, most_ticks);
  }

  void add_conflict(const Requirements& conflict) {
    if (conflict.size() > 1 && outcome_.conflicts.size() >= most_conflicts)
      throw Beyond::limit(fmt::format("the search stops at {} conflicts", most_conflicts));
    outcome_.conflicts.push_back(conflict);
  }

  /// A minimal subset of `rest` that loses together with `kept`, as all of `rest` does. This is Junker's QuickXplain.
  Requirements needed(const Requirements& kept, const Requirements& rest, bool kept_may_do) {
    if (kept_may_do && loses_in_haste(kept)) return {};
    if (rest.size() == 1) return rest;
    const Requirements front(rest.begin(), rest.begin() + std::ssize(rest) / 2);
    const Requirements of_back = needed(united(kept, front), {rest.begin() + std::ssize(front), rest.end()}, true);
    return united(needed(united(kept, of_back), front, !of_back.empty()), of_back);
  }

  std::vector<Stake> hasty_stakes(const Requirements& requirements) {
    std::vector<Stake> stakes = exact_stakes(requirements);
    for (Stake& stake : stakes) stake.patience = patience_[stake.requirement];
    return stakes;
  }

  bool loses_in_haste(const Requirements& requirements) {
    return std::ranges::any_of(groups_in(requirements),
                               [&](const Requirements& group) { return loses(hasty_stakes(group)); });
  }

  bool loses(const std::vector<Stake>& stakes) {
    if (const auto found = lost_.find(stakes); found != lost_.end()) return found->second;
    const bool lost = !Game(board_, bounds_, stakes, allowance_).solve().empty();
    return lost_[stakes] = lost;
  }

  const Board& board_;
  Bounds bounds_;
  Allowance allowance_;
  std::map<const Requirement*, int> patience_;
  std::map<std::vector<Stake>, bool> lost_;
  Outcome outcome_;
};

} // namespace

Outcome search(const Board& board, Bounds bounds, const Requirements& group) {
  return Search(board, bounds).run(group);
}

std::vector<Stake> exact_stakes(const Requirements& requirements) {
  std::vector<Stake> stakes;
  stakes.reserve(requirements.size());
  for (const Requirement* requirement : in_close_order(requirements)) stakes.push_back({requirement});
  return stakes;
}

} // namespace archec::verify::conflicts
