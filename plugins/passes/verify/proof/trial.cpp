#include "proof/trial.hpp"

#include "base/words.hpp"
#include "proof/wording.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using Kind = Outcome::Kind;

void add_subsets(std::span<const std::uint32_t> of, std::size_t size, Modes& chosen, std::vector<Modes>& subsets) {
  if (chosen.size() == size) return subsets.push_back(chosen);
  for (std::size_t i = 0; i < of.size(); ++i) {
    chosen.push_back(of[i]);
    add_subsets(of.subspan(i + 1), size, chosen, subsets);
    chosen.pop_back();
  }
}

std::vector<Modes> subsets_of(const Modes& modes, std::size_t size) {
  Modes chosen;
  std::vector<Modes> subsets;
  add_subsets(modes, size, chosen, subsets);
  return subsets;
}

} // namespace

Trial::Trial(const Duty& duty, Prover& prover, Modes modes, std::size_t most_faults)
    : duty_(duty), prover_(prover), modes_(std::move(modes)), most_faults_(std::min(most_faults, modes_.size())) {
  for (const std::unique_ptr<Question>& question : duty.questions)
    bearing_.push_back(modes_.empty() ? Modes() : prover.modes_bearing_on(*question));
}

void Trial::run(Clock::time_point deadline) {
  std::erase_if(outcomes_, [](const auto& each) { return each.second.is_out_of_time; });
  for (std::size_t size = 0; size <= most_faults_; ++size) try_sets(size, deadline);
  std::erase_if(cuts_, [cuts = cuts_](const Cut& cut) {
    return std::ranges::any_of(cuts, [&](const Cut& other) {
      return other.modes != cut.modes && std::ranges::includes(cut.modes, other.modes);
    });
  });
  std::ranges::stable_sort(cuts_, {}, [](const Cut& cut) { return std::pair(cut.modes.size(), cut.modes); });
}

/// Each search gets an equal share of the time that is left, so that a large one does not keep the others from running.
void Trial::try_sets(std::size_t size, Clock::time_point deadline) {
  for (std::size_t question = 0; question < bearing_.size(); ++question) {
    const Modes before = bearing_[question];
    for (const Modes& modes : subsets_of(before, size)) {
      if (holds_cut(modes) || outcomes_.contains({modes, question})) continue;
      const Clock::time_point now = Clock::now();
      settle(modes, question,
             now + (deadline - now) / static_cast<std::int64_t>(std::max<std::size_t>(unsettled(), 1)));
    }
    if (bearing_[question] != before)
      for (std::size_t again = 1; again <= size; ++again) try_sets(again, deadline);
  }
}

void Trial::settle(const Modes& modes, std::size_t question, Clock::time_point deadline) {
  const Outcome& outcome = outcomes_[{modes, question}] = prover_.settle(*duty_.questions[question], modes, deadline);
  // It turns on steps that it cannot see, which any fault may add or take away.
  if (outcome.kind == Kind::Holds && outcome.needed_every_step) bearing_[question] = modes_;
  if (outcome.kind == Kind::Broken) shorten(cuts_.emplace_back(Cut{modes, duty_.questions[question].get(), outcome}), deadline);
}

/// Another of the duty's questions may be broken sooner: an overflow at another link, say.
void Trial::shorten(Cut& cut, Clock::time_point deadline) {
  std::optional<Counterexample>& example = cut.outcome.example;
  if (!example || example->path.loop || !cut.question->needs.one_run) return;
  const Question* const first = cut.question;
  bool is_shortest = example->is_shortest;
  for (const std::unique_ptr<Question>& other : duty_.questions) {
    if (other.get() == first || !other->needs.one_run) continue;
    Outcome outcome = prover_.settle_within(*example, *other, cut.modes, deadline);
    is_shortest = is_shortest && outcome.kind != Kind::Open;
    if (outcome.example && !outcome.example->path.loop && outcome.example->steps < example->steps) {
      cut.question = other.get();
      cut.outcome = std::move(outcome);
    }
  }
  example->is_shortest = is_shortest;
}

bool Trial::holds_cut(const Modes& modes) const {
  return std::ranges::any_of(cuts_, [&](const Cut& cut) { return std::ranges::includes(modes, cut.modes); });
}

std::size_t Trial::unsettled() const {
  if (holds_cut({})) return 0;
  std::size_t count = 0;
  for (const Modes& modes : bearing_)
    for (std::size_t size = 0, ways = 1; size <= std::min(most_faults_, modes.size());
         ways = ways * (modes.size() - size) / (size + 1), ++size)
      count += ways;
  const auto settled = std::ranges::count_if(outcomes_, [](const auto& each) { return !each.second.is_out_of_time; });
  return count - static_cast<std::size_t>(settled);
}

std::vector<Modes> Trial::open_sets() const {
  std::vector<Modes> sets;
  for (const auto& [key, outcome] : outcomes_)
    if (outcome.kind == Kind::Open && !holds_cut(key.first)) sets.push_back(key.first);
  return sets;
}

std::string Trial::doubt() const {
  if (holds_cut({})) return {};
  std::vector<Signs> signs(bearing_.size());
  for (const auto& [key, outcome] : outcomes_) {
    signs[key.second] |= outcome.signs;
    if (outcome.kind != Kind::Open || holds_cut(key.first)) continue;
    std::vector<std::string> ids;
    for (const std::uint32_t mode : key.first) ids.push_back(prover_.stage().environment.modes[mode].id);
    return ids.empty() ? outcome.why : fmt::format("under {}, {}", listed(ids), outcome.why);
  }
  for (std::size_t question = 0; question < signs.size() && cuts_.empty(); ++question)
    if (std::string doubt = duty_.questions[question]->doubt(signs[question]); !doubt.empty()) return doubt;
  return {};
}

std::uint64_t Trial::states() const {
  std::uint64_t states = 0;
  for (const auto& [key, outcome] : outcomes_) states += outcome.states;
  return states;
}

std::string Trial::proof() const {
  std::set<Nanoseconds> ticks;
  std::set<MoveId> inputs;
  std::string plain = duty_.if_none;
  for (const auto& [key, outcome] : outcomes_) {
    if (outcome.tick > 0) ticks.insert(outcome.tick);
    inputs.insert(outcome.inputs.begin(), outcome.inputs.end());
    if (!outcome.why.empty()) plain = outcome.why;
  }
  if (ticks.empty()) return "proved, since " + plain;
  return fmt::format("proved over {}, given {}", counted_in_groups(states(), "state"),
                     premises_of(prover_.stage(), ticks, inputs));
}

} // namespace archec::verify
