#include "meaning/timeline.hpp"

#include "monitor/moment.hpp"

#include <utility>

namespace archec::meaning {
namespace {

using sys::Formula;

struct Survey {
  std::set<Nanoseconds> durations;
  Nanoseconds all_durations = 0;
  std::size_t shifts = 0;

  /// Gives how deeply it looks back.
  std::size_t add(const Formula& formula) {
    if (const Nanoseconds duration = duration_of(formula).value_or(0); duration > 0) {
      durations.insert(duration);
      all_durations = monitor::after(all_durations, duration);
    }
    if (formula.kind == Formula::Kind::Next || formula.kind == Formula::Kind::Previous) ++shifts;
    std::size_t depth = 0;
    for (const Formula& operand : formula.operands) depth = std::max(depth, add(operand));
    return formula.looks_back() ? depth + 1 : depth;
  }
};

} // namespace

Pace::Pace(const Outline& outline) : events_(events_of(outline)) {
  Survey survey;
  std::size_t depth = 0;
  for (const sys::Property& property : outline.properties)
    depth = std::max({depth, survey.add(property.claim), property.trigger ? survey.add(*property.trigger) : 0});
  all_durations_ = survey.all_durations;
  rounds_ = depth + 2;
  most_steps_ = std::min<std::size_t>(4 + 2 * outline.atoms.size() + survey.shifts, 24);
  if (fits()) choose_lengths(survey.durations);
}

bool Pace::fits() const {
  constexpr Nanoseconds a_year = 366 * 24 * 3600 * one_second;
  return all_durations_ <= a_year;
}

void Pace::choose_lengths(const std::set<Nanoseconds>& durations) {
  const auto add = [&](Nanoseconds length) {
    if (length > 0 && std::ranges::count(lengths_, length) == 0) lengths_.push_back(length);
  };
  for (const auto& parts : {std::array{2, 6}, std::array{4, 1}})
    for (const Nanoseconds duration : durations)
      for (const int quarters : parts) add(duration * quarters / 4);
  Nanoseconds shorter = 0;
  for (const Nanoseconds duration : durations) add((std::exchange(shorter, duration) + duration) / 2);
  if (lengths_.empty()) add(one_second / 100);
  lengths_.push_back(0);
}

bool Pace::write_out(const Timeline& timeline, Run& run) const {
  run.steps.clear();
  run.end = 0;
  const auto add_round = [&](std::span<const Timeline::Step> steps) {
    run.last_round = run.steps.size();
    for (const Timeline::Step& step : steps)
      run.steps.push_back({step.holding, std::exchange(run.end, run.end + step.lasts)});
  };
  add_round(timeline.steps);
  const Timeline::Step quiet{timeline.steps.back().holding & ~events_, all_durations_ + lengths_[0]};
  const auto round = timeline.loop ? std::span(timeline.steps).subspan(*timeline.loop) : std::span(&quiet, 1);
  const Nanoseconds period = timeline.loop ? run.end - run.steps[*timeline.loop].time : quiet.lasts;
  const std::size_t rounds = rounds_ + static_cast<std::size_t>(all_durations_ / period);
  if (constexpr std::size_t most_repeated = 100; rounds > most_repeated / round.size()) return false;
  for (std::size_t i = 0; i < rounds; ++i) add_round(round);
  return true;
}

Atoms events_of(const Outline& outline) {
  Atoms events = 0;
  for (std::size_t atom = 0; atom < outline.atoms.size(); ++atom)
    if (outline.atoms[atom].is_event()) events |= only(atom);
  return events;
}

std::optional<Nanoseconds> duration_of(const Formula& node) {
  const bool tests_interval = node.kind == Formula::Kind::Atom && !node.expr.operands.empty();
  return tests_interval ? node.expr.operands[1].value.as_integer() : node.bound;
}

void show(const Run::Step& step, Atoms events, std::span<Value> observed) {
  for (std::size_t atom = 0; atom < observed.size() / aspects; ++atom) {
    const auto value = [&](Aspect aspect) -> Value& { return observed[observable_of(atom, aspect).index()]; };
    value(Aspect::Truth) = Value::boolean((step.holding & only(atom)) != 0);
    if ((step.holding & events & only(atom)) == 0) continue;
    if (value(Aspect::LastTime).known())
      value(Aspect::Interval) = Value::integer(step.time - value(Aspect::LastTime).as_integer());
    value(Aspect::LastTime) = Value::integer(step.time);
  }
}

} // namespace archec::meaning
