#include "search.hpp"

#include "minimal.hpp"
#include "teams.hpp"
#include "timetables.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t most_conflicts = 256;
/// Up to this size, all subsets of a team's requirements are played at once.
constexpr std::size_t small_team = 8;
constexpr std::size_t large_group = 24;
constexpr Allowance allowance_for_the_rest{8'000'000};
constexpr Allowance first_allowance{3'000'000};
constexpr Allowance allowance_for_a_few{1'000'000};

class Search {
public:
  Search(const Board& board, Bounds bounds) : board_(board), bounds_(bounds) {}

  Outcome run(Requirements group) {
    std::erase_if(group, [&](const Requirement* requirement) { return !can_hold_alone(requirement); });
    for (const Requirements& rest : groups_in(group)) search(rest);
    std::ranges::sort(outcome_.conflicts);
    return std::move(outcome_);
  }

private:
  bool can_hold_alone(const Requirement* requirement) {
    const std::size_t known = outcome_.conflicts.size();
    const std::optional<Beyond> limit = attempt({requirement}, full_allowance);
    if (limit) outcome_.left_out.emplace_back(requirement, *limit);
    return !limit && outcome_.conflicts.size() == known;
  }

  void search(const Requirements& group) {
    if (!attempt(group, first_allowance)) return;
    const auto look_into = [&](const Requirements& few) { attempt(few, allowance_for_a_few); };
    // Conflicts among neighbours are cheap to find, and most often they are all there is.
    for (const Requirements& neighbours : neighbourhoods_in(group)) look_into(neighbours);
    if (timetables_meet(board_, bounds_, group, outcome_.conflicts, look_into)) return;
    // Where there is much to mend already, a prompt answer is worth more than the last conflict.
    const bool can_wait = group.size() <= large_group || outcome_.conflicts.empty();
    if (const std::optional<Beyond> limit = attempt(group, can_wait ? full_allowance : allowance_for_the_rest))
      outcome_.unfinished = limit->what();
  }

  /// Finds all conflicts among these, or gives the limit that it met.
  std::optional<Beyond> attempt(const Requirements& requirements, Allowance allowance) {
    allowance_ = allowance;
    Teams teams(requirements);
    if (requirements.size() == 1) teams.join(requirements);
    try {
      for (Requirements stuck; !(stuck = settle(teams.all())).empty();) teams.join(stuck);
    } catch (const Beyond& limit) {
      return limit;
    }
    return std::nullopt;
  }

  /// Finds the conflicts within each team, until it meets requirements that need another team's help. Gives those.
  Requirements settle(const std::vector<Team>& teams) {
    for (const Team& team : teams) {
      while (!settled_.contains(team)) {
        const std::vector<Requirements> lost = lost_sets(team);
        if (lost.empty()) settled_.insert(team);
        for (const Requirements& set : lost)
          if (Requirements stuck = examine(team.only(set)); !stuck.empty()) return stuck;
      }
    }
    return {};
  }

  /// Some sets that cannot be met with their present patience, and contain no known conflict. If there is any, there is
  /// one with all that are in no known conflict; so only the others need be optional.
  std::vector<Requirements> lost_sets(const Team& team) {
    const bool is_small = team.requirements.size() <= small_team;
    std::set<const Requirement*> suspects;
    for (const Requirements& conflict : outcome_.conflicts)
      if (std::ranges::includes(team.requirements, conflict)) suspects.insert(conflict.begin(), conflict.end());
    Terms terms = in_haste(team);
    for (Stake& stake : terms.stakes) stake.is_optional = is_small || suspects.contains(stake.requirement);
    Diagrams diagrams(allowance_);
    return Game(board_, bounds_, terms, diagrams).solve(outcome_.conflicts, most_conflicts);
  }

  /// Learns why a set was lost: a conflict, or too little patience. If it was neither, gives those that need help.
  Requirements examine(const Team& lost) {
    const auto lies_in_it = [&](const Requirements& known) { return std::ranges::includes(lost.requirements, known); };
    // What was learnt from another set may have settled this one.
    if (std::ranges::any_of(outcome_.conflicts, lies_in_it) || !loses_in_haste(lost)) return {};
    const Team core = lost.only(
        minimal_in(lost.requirements, [&](const Requirements& set) { return loses_in_haste(lost.only(set)); }));
    if (!loses(exact_terms(core.requirements, core.rivals))) {
      add_patience(core);
    } else if (loses(exact_terms(core.requirements))) {
      add_conflict(core.requirements); // It is minimal, since its subsets can be met even on harder terms.
    } else {
      return core.requirements;
    }
    return {};
  }

  /// As little as will do.
  void add_patience(const Team& core) {
    std::map<const Requirement*, int> before = patience_;
    for (int ticks = 1; loses_in_haste(core); ticks += 1 + ticks / 4)
      for (const Requirement* member : core.requirements) patience_[member] = std::max(before[member], ticks);
    for (const Requirement* member : core.requirements)
      if (const int more = std::exchange(patience_[member], before[member]); loses_in_haste(core))
        patience_[member] = more;
  }

  void add_conflict(const Requirements& conflict) {
    if (conflict.size() > 1 && outcome_.conflicts.size() >= most_conflicts)
      throw Beyond::limit(fmt::format("the search stops at {} conflicts", most_conflicts));
    outcome_.conflicts.push_back(conflict);
  }

  Terms in_haste(const Team& team) {
    Terms terms = exact_terms(team.requirements, team.rivals);
    for (Stake& stake : terms.stakes) stake.patience = patience_[stake.requirement];
    return terms;
  }

  bool loses_in_haste(const Team& team) {
    return std::ranges::any_of(groups_in(team.requirements),
                               [&](const Requirements& group) { return loses(in_haste(team.only(group))); });
  }

  bool loses(const Terms& terms) {
    if (const auto found = lost_.find(terms); found != lost_.end()) return found->second;
    Diagrams diagrams(allowance_);
    const bool lost = !Game(board_, bounds_, terms, diagrams).solve().empty();
    return lost_[terms] = lost;
  }

  const Board& board_;
  Bounds bounds_;
  Allowance allowance_;
  std::map<const Requirement*, int> patience_;
  std::map<Terms, bool> lost_;
  std::set<Team> settled_; ///< They can meet every set that contains no known conflict.
  Outcome outcome_;
};

} // namespace

Outcome search(const Board& board, Bounds bounds, const Requirements& group) {
  return Search(board, bounds).run(group);
}

} // namespace archec::verify::conflicts
