#include "timetables.hpp"

#include "beyond.hpp"
#include "filling.hpp"
#include "minimal.hpp"

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t longest_period = 8;

constexpr std::size_t largest_game = 24;
constexpr Allowance allowance_for_a_trial{4'000'000};
constexpr Allowance allowance_for_all{12'000'000};

struct Idea {
  std::size_t period;
  std::set<Subject> machines; ///< Those that follow a timetable. The rest answer their inputs.
};

std::set<Subject> machines_of(const Requirements& requirements) {
  std::set<Subject> machines;
  for (const Requirement* requirement : requirements)
    for (const Subject& subject : requirement->subjects)
      if (subject.kind == Subject::Kind::State) machines.insert(subject);
  return machines;
}

class Trial {
public:
  Trial(const Board& board, Bounds bounds, const Idea& idea, Allowance& allowance)
      : board_(board), bounds_(bounds), period_(idea.period), diagrams_(allowance),
        slots_(board.system, diagrams_, idea.period, idea.machines) {}

  /// A subset that contains no conflict and is not met; nothing if there is none.
  std::optional<Requirements> unmet_in(const Requirements& set, std::span<const Requirements> conflicts) {
    if (conflicts.empty()) return meets(set) ? std::nullopt : std::optional(set);
    if (!std::ranges::includes(set, conflicts[0])) return unmet_in(set, conflicts.subspan(1));
    for (const Requirement* member : conflicts[0]) {
      Requirements without = set;
      std::erase(without, member);
      if (std::optional<Requirements> unmet = unmet_in(without, conflicts.subspan(1))) return unmet;
    }
    return std::nullopt;
  }

  bool meets(const Requirements& set) {
    diagrams_.allowance().spend(10 * std::ssize(set));
    const std::vector<Requirements> groups = groups_in(set, slots_.machines());
    Filling filling(diagrams_, slots_);
    // What one machine must do by itself is quick to work out, and rules out most periods.
    for (const bool by_itself : {true, false}) {
      for (const Requirements& group : groups) {
        if ((machines_of(group).size() <= 1) != by_itself) continue;
        const Condition& condition = condition_of(group);
        if (condition.on_slots.never()) return false;
        filling.demand(condition.on_slots, condition.machines);
      }
      if (const std::set<Subject> hopeless = filling.hopeless(); !hopeless.empty()) {
        hopeless_.insert(hopeless.begin(), hopeless.end());
        return false;
      }
    }
    return filling.fill();
  }

  /// Those that were found to have no timetable by themselves, since this was last asked.
  std::set<Subject> take_hopeless() { return std::exchange(hopeless_, {}); }

private:
  struct Condition {
    Bdd on_slots;
    std::set<Subject> machines;
  };

  const Condition& condition_of(const Requirements& group) {
    if (const auto found = conditions_.find(group); found != conditions_.end()) return found->second;
    Terms terms = exact_terms(group);
    for (Stake& stake : terms.stakes) stake.patience = static_cast<int>(period_); // By then, all has come round once.
    const Bdd won = Game(board_, bounds_, terms, diagrams_, &slots_).winning_timetables();
    return conditions_[group] = {won, slots_.read_by(won)};
  }

  const Board& board_;
  Bounds bounds_;
  std::size_t period_;

  Diagrams diagrams_;
  Slots slots_;
  std::map<Requirements, Condition> conditions_;
  std::set<Subject> hopeless_;
};

bool leaves_small_games(const Idea& idea, const Requirements& group) {
  return !idea.machines.empty() && std::ranges::all_of(groups_in(group, idea.machines),
                                                       [](const auto& game) { return game.size() <= largest_game; });
}

} // namespace

bool timetables_meet(const Board& board, Bounds bounds, const Requirements& group,
                     const std::vector<Requirements>& conflicts,
                     const std::function<void(const Requirements&)>& look_into) {
  // Gives the machines that stood in the way, or nothing if all went well.
  const auto try_out = [&](const Idea& idea, Allowance& allowance) -> std::optional<std::set<Subject>> {
    Trial trial(board, bounds, idea, allowance);
    while (const std::optional<Requirements> unmet = trial.unmet_in(group, conflicts)) {
      std::set<Subject> in_the_way = trial.take_hopeless();
      const Requirements core = minimal_in(*unmet, [&](const Requirements& set) { return !trial.meets(set); });
      const std::size_t known = conflicts.size();
      look_into(core);
      in_the_way.merge(machines_of(core));
      if (conflicts.size() == known) return in_the_way;
    }
    return std::nullopt;
  };
  std::deque<Idea> ideas;
  for (std::size_t period = 1; period <= longest_period; ++period) ideas.push_back({period, machines_of(group)});
  for (Allowance total = allowance_for_all; total.left > 0 && !ideas.empty(); ideas.pop_front()) {
    Idea idea = ideas.front();
    if (!leaves_small_games(idea, group)) continue;
    Allowance allowance = allowance_for_a_trial;
    try {
      const std::optional<std::set<Subject>> in_the_way = try_out(idea, allowance);
      if (!in_the_way) return true;
      if (std::erase_if(idea.machines, [&](Subject machine) { return in_the_way->contains(machine); }) > 0)
        ideas.push_back(std::move(idea));
    } catch (const Beyond&) { // NOLINT(bugprone-empty-catch): another period may be easier.
    }
    total.left -= allowance_for_a_trial.left - allowance.left;
  }
  return false;
}

} // namespace archec::verify::conflicts
