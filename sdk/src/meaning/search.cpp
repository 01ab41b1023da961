#include "meaning/search.hpp"

#include "system/logic.hpp"

#include <bit>

namespace archec::meaning {
namespace {

/// What makes a timeline harder to learn from.
namespace cost {
constexpr int step = 10;
constexpr int late_step = 60;   ///< On top, for each after the first few: a long picture is worse than a crowded one.
constexpr int news = 4;         ///< An event, or a condition that turns.
constexpr int coincidence = 16; ///< A second and a third in one step: their order would have said more.
constexpr int start = 16;       ///< A condition that holds from the start.
constexpr int start_event = 50; ///< It has no "before" to be seen against.
constexpr int shared_instant = 20;
constexpr int loop = 20;       ///< For each step in it, or it would be a cheap way to show things twice.
constexpr int misreading = 40; ///< One that gets the same verdict on it.
constexpr int empty_row = 12;  ///< An atom that never shows, in a timeline that holds.
constexpr int broken_at_start = 90;
constexpr int no_point_of_failure = 150;
constexpr int none = std::numeric_limits<int>::max();
} // namespace cost

bool is_broken(const Reading& reading, const Reading::Statement& statement) {
  return reading.first_broken(statement).has_value();
}

/// Whether its claim is made by `end` and holds, and not just because an `if` in front of it does not apply.
bool is_put_to_the_test(const Reading& reading, const Reading::Statement& statement, Nanoseconds end) {
  const Reading::Node& claim = reading.node(statement.claim);
  for (std::size_t at = 0; at < reading.moments().size() && reading.moments()[at].time <= end; ++at)
    if (reading.is_claimed(statement, at) && reading.truth(statement.claim, at) == Truth::True &&
        (claim.kind != sys::Formula::Kind::Implies || reading.truth(claim.left, at) == Truth::True))
      return true;
  return false;
}

bool speaks_of_one_step(const sys::Property& property) {
  const auto tests_interval = [](const sys::Formula& node) { return duration_of(node).has_value(); };
  return is_timeless(property) && !contains(property.claim, tests_interval) &&
         !(property.trigger && contains(*property.trigger, tests_interval));
}

/// A point of failure must be in the picture, which stops at `end`, and needs no loop.
bool agrees(const Monitored& seen, Goal goal, const Timeline& timeline, Nanoseconds end) {
  if (seen.gave_up) return false;
  if (goal != Goal::Fails) return !seen.broken_at;
  return seen.broken_at ? *seen.broken_at <= end && !timeline.loop : seen.awaits;
}

} // namespace

Search::Search(const sys::System& bare, const Outline& outline, const Ties& ties, const Pace& pace)
    : bare_(bare), outline_(outline), ties_(ties), pace_(pace), events_(events_of(outline)),
      drafts_(ties, pace, events_), misreadings_(misreadings_of(outline)), reading_(bare, events_, outline.properties),
      misreading_(bare, events_, misreadings_.properties) {}

std::optional<Example> Search::find(Goal goal) {
  constexpr std::size_t most_starts = 40;
  constexpr std::size_t most_work = 20'000'000;
  const std::size_t limit = work() + most_work;
  SplitMix random(0);
  std::optional<Example> best;
  for (std::size_t draws = 0, starts = 0; draws < most_draws && starts < most_starts && (!best || work() < limit);
       ++draws) {
    std::optional<Example> drawn = rated(drafts_.at_random(random), goal, cost::none);
    if (!drawn) continue;
    ++starts;
    if (Example example = polished(std::move(*drawn), goal); !best || example.cost < best->cost)
      best = std::move(example);
  }
  return best;
}

Example Search::polished(Example example, Goal goal) {
  constexpr std::size_t most_work = 50'000'000;
  const std::size_t limit = work() + most_work;
  const auto take = [&](Timeline edited) {
    std::optional<Example> better = rated(std::move(edited), goal, example.cost);
    if (better) example = std::move(*better);
    return better.has_value();
  };
  while (work() < limit && drafts_.offer_edits(Timeline(example.timeline), take)) {
  }
  return example;
}

std::optional<Example> Search::rated(Timeline timeline, Goal goal, int limit) {
  if (!ties_.complete(timeline)) return std::nullopt;
  int total = cost_of_shape(timeline, goal);
  if (total >= limit || !pace_.write_out(timeline, run_)) return std::nullopt;
  reading_.read(run_);
  const Nanoseconds end = run_.steps[timeline.steps.size()].time;
  if (!meets(goal, end)) return std::nullopt;
  total += cost_of_misreadings(goal);
  if (total >= limit) return std::nullopt;

  const Monitored seen = monitored(bare_, outline_, run_);
  if (goal == Goal::Fails)
    total += !seen.broken_at ? cost::no_point_of_failure : *seen.broken_at == 0 ? cost::broken_at_start : 0;
  if (total >= limit || !agrees(seen, goal, timeline, end)) return std::nullopt;
  return Example{std::move(timeline), run_, seen.broken_at, total};
}

bool Search::meets(Goal goal, Nanoseconds end) const {
  const auto statements = reading_.statements();
  const bool fails = std::ranges::any_of(statements, [&](const auto& each) { return is_broken(reading_, each); });
  if (goal == Goal::HoldsIdly) return !fails;
  if (goal == Goal::Fails)
    return std::ranges::any_of(statements, [&](const auto& each) {
      const std::optional<std::size_t> at = reading_.first_broken(each);
      return at && reading_.moments()[*at].time <= end;
    });
  return !fails &&
         std::ranges::all_of(statements, [&](const auto& each) { return is_put_to_the_test(reading_, each, end); });
}

int Search::cost_of_shape(const Timeline& timeline, Goal goal) const {
  const Atoms first = timeline.steps[0].holding;
  int total = std::popcount(first & ~events_) * cost::start + std::popcount(first & events_) * cost::start_event;
  Atoms before = first;
  Atoms shown = 0;
  for (const Timeline::Step& step : timeline.steps) {
    shown |= step.holding;
    const int news = std::popcount(step.holding ^ (std::exchange(before, step.holding) & ~events_));
    const auto oddness = std::ranges::find(pace_.lengths(), step.lasts) - pace_.lengths().begin();
    total += cost::step + news * cost::news + std::clamp(news - 1, 0, 2) * cost::coincidence;
    total += step.lasts == 0 ? cost::shared_instant : static_cast<int>(oddness);
  }
  constexpr int few_steps = 7;
  total += std::max(static_cast<int>(timeline.steps.size()) - few_steps, 0) * cost::late_step;
  if (goal != Goal::Fails) total += (static_cast<int>(outline_.atoms.size()) - std::popcount(shown)) * cost::empty_row;
  return timeline.loop ? total + static_cast<int>(timeline.steps.size() - *timeline.loop) * cost::loop : total;
}

int Search::cost_of_misreadings(Goal goal) {
  misreading_.read(run_);
  std::vector<std::size_t> broken;
  for (std::size_t i = 0; i < reading_.statements().size(); ++i)
    if (is_broken(reading_, reading_.statements()[i])) broken.push_back(i);
  int total = 0;
  for (std::size_t i = 0; i < misreadings_.of.size(); ++i) {
    // A failure needs no more than what breaks it.
    if (goal == Goal::Fails && misreadings_.ignores_atom[i]) continue;
    const bool another_fails = std::ranges::count(broken, misreadings_.of[i]) < std::ssize(broken);
    const bool fails = another_fails || is_broken(misreading_, misreading_.statements()[i]);
    if (fails == (goal == Goal::Fails)) total += cost::misreading;
  }
  return total;
}

bool Search::is_impossible(Goal goal) {
  // Several properties may each need a step of their own to be put to the test.
  if (goal == Goal::Holds && outline_.properties.size() > 1) return false;
  if (!std::ranges::all_of(outline_.properties, speaks_of_one_step)) return false;
  const std::optional<std::vector<Atoms>> steps = ties_.possible_steps();
  return steps && std::ranges::none_of(*steps, [&](Atoms holding) {
           reading_.read({.steps = {{holding, 0}}, .end = 1});
           return meets(goal, 0);
         });
}

} // namespace archec::meaning
