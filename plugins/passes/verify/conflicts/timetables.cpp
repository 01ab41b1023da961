#include "timetables.hpp"

#include "beyond.hpp"

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t longest_period = 8;
constexpr std::size_t most_trials = 3 * longest_period;
constexpr std::size_t largest_game = 24;
constexpr Allowance allowance_for_a_trial{4'000'000};

/// Fills in the slots machine by machine, and goes back where that leaves a later machine no timetable.
class Filling {
public:
  Filling(Diagrams& diagrams, Slots& slots) : diagrams_(diagrams), slots_(slots) {
    for (const Subject& machine : slots.machines()) left_[machine] = Bdd(true);
  }

  /// `machines` are those whose slots it reads.
  void demand(Bdd condition, const std::set<Subject>& machines) {
    if (machines.size() == 1) left_.at(*machines.begin()) &= condition;
    if (machines.size() > 1) links_[*std::prev(machines.end(), 2)].emplace_back(*machines.rbegin(), condition);
  }

  /// Those that have no timetable, whatever the others do.
  std::set<Subject> hopeless() const {
    std::set<Subject> machines;
    for (const auto& [machine, timetables] : left_)
      if (timetables.never()) machines.insert(machine);
    return machines;
  }

  bool fill() { return fill(left_); }

private:
  using Left = std::map<Subject, Bdd>; ///< The timetables that each machine can still have.

  bool fill(Left left) {
    if (left.empty()) return true;
    auto [machine, untried] = *left.begin();
    left.erase(left.begin());
    while (!untried.never()) {
      diagrams_.allowance().spend(100);
      untried &= ~choose(machine, untried);
      if (Left narrowed = left; narrow(machine, narrowed) && fill(std::move(narrowed))) return true;
    }
    for (const Digit& slot : slots_.of(machine))
      for (const Bit bit : slot.bits) filled_.erase(bit);
    return false;
  }

  /// Fills the machine's slots with one of these timetables, and gives that.
  Bdd choose(Subject machine, Bdd timetables) {
    for (const Digit& slot : slots_.of(machine)) {
      std::size_t state = 0;
      while (!slot.is[state].meets(timetables)) ++state;
      timetables &= slot.is[state];
      for (std::size_t i = 0; i < slot.bits.size(); ++i) filled_[slot.bits[i]] = Bdd((state >> i & 1U) != 0);
    }
    return timetables;
  }

  bool narrow(Subject filled, Left& left) {
    for (const auto& [later, condition] : links_[filled])
      if ((left.at(later) &= diagrams_.substitute(condition, filled_)).never()) return false;
    return true;
  }

  Diagrams& diagrams_;
  Slots& slots_;
  Left left_;
  /// Conditions on several machines: under the last but one, each with the last.
  std::map<Subject, std::vector<std::pair<Subject, Bdd>>> links_;
  Diagrams::Substitution filled_;
};

/// The search with one period, and one set of machines that follow timetables.
class Trial {
public:
  Trial(const Board& board, Bounds bounds, std::size_t period, std::set<Subject> machines, Allowance& allowance)
      : board_(board), bounds_(bounds), period_(period), diagrams_(allowance),
        slots_(board.system, diagrams_, period, std::move(machines)) {}

  bool meets_subsets(const Requirements& set, std::span<const Requirements> conflicts) {
    if (conflicts.empty()) return meets(set);
    if (!std::ranges::includes(set, conflicts[0])) return meets_subsets(set, conflicts.subspan(1));
    return std::ranges::all_of(conflicts[0], [&](const Requirement* member) {
      Requirements without = set;
      std::erase(without, member);
      return meets_subsets(without, conflicts.subspan(1));
    });
  }

  /// After a failure: the machines that must answer their inputs, if that is why.
  const std::set<Subject>& hopeless() const { return hopeless_; }

private:
  struct Condition {
    Bdd on_slots;
    std::set<Subject> machines;
  };

  bool meets(const Requirements& set) {
    diagrams_.allowance().spend(10 * std::ssize(set));
    const std::vector<Requirements> groups = groups_in(set, slots_.machines());
    if (std::ranges::any_of(groups, [](const Requirements& group) { return group.size() > largest_game; }))
      return false;
    Filling filling(diagrams_, slots_);
    // What one machine must do by itself is quick to work out, and rules out most periods.
    for (const bool by_itself : {true, false}) {
      for (const Requirements& group : groups) {
        if ((machines_in(group) <= 1) != by_itself) continue;
        const Condition& condition = condition_of(group);
        if (condition.on_slots.never()) return give_up_on(group);
        filling.demand(condition.on_slots, condition.machines);
      }
      hopeless_ = filling.hopeless();
      if (!hopeless_.empty()) return false;
    }
    return filling.fill();
  }

  std::set<Subject> timetabled_in(const Requirements& group) const {
    std::set<Subject> machines;
    for (const Requirement* requirement : group)
      std::ranges::set_intersection(requirement->subjects, slots_.machines(), std::inserter(machines, machines.end()));
    return machines;
  }
  std::size_t machines_in(const Requirements& group) const { return timetabled_in(group).size(); }

  bool give_up_on(const Requirements& group) {
    hopeless_ = timetabled_in(group);
    return false;
  }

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

std::set<Subject> machines_of(const Requirements& group) {
  std::set<Subject> machines;
  for (const Requirement* requirement : group)
    for (const Subject& subject : requirement->subjects)
      if (subject.kind == Subject::Kind::State) machines.insert(subject);
  return machines;
}

} // namespace

bool timetables_meet(const Board& board, Bounds bounds, const Requirements& group,
                     std::span<const Requirements> conflicts) {
  struct Idea {
    std::size_t period;
    std::set<Subject> machines;
  };
  std::deque<Idea> ideas;
  for (std::size_t period = 1; period <= longest_period; ++period) ideas.push_back({period, machines_of(group)});
  for (std::size_t tried = 0; tried < most_trials && !ideas.empty(); ++tried, ideas.pop_front()) {
    Idea idea = ideas.front();
    try {
      Allowance allowance = allowance_for_a_trial;
      Trial trial(board, bounds, idea.period, idea.machines, allowance);
      if (trial.meets_subsets(group, conflicts)) return true;
      // A machine that can follow no timetable may do well by answering its inputs.
      std::erase_if(idea.machines, [&](const Subject& machine) { return trial.hopeless().contains(machine); });
      if (!trial.hopeless().empty() && !idea.machines.empty()) ideas.push_back(std::move(idea));
    } catch (const Beyond&) { // NOLINT(bugprone-empty-catch): another period may be easier.
    }
  }
  return false;
}

} // namespace archec::verify::conflicts
