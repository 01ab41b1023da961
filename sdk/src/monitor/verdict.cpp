#include "monitor/verdict.hpp"

#include "base/words.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::monitor {
namespace {

using Kind = sys::Formula::Kind;

bool is_worded_negation(const sys::Formula& formula) {
  return formula.kind == Kind::Not && !formula.operands[0].text.empty();
}

/// What held instead.
std::string opposite(const sys::Formula& formula) {
  if (is_worded_negation(formula)) return formula.operands[0].text;
  const bool reads_well = formula.text.find_first_of("<>=") == std::string::npos && !formula.text.starts_with("not ");
  return reads_well ? negation(sys::atom({}, formula.text)).text : "not (" + formula.text + ")";
}

std::string what_happened(const sys::Property& property, const Violation& violation) {
  const sys::Formula& claim = property.claim;
  const std::string at = format_duration(violation.at);
  const bool has_trigger = property.trigger && !property.trigger->text.empty();
  if (!has_future(claim)) {
    if (has_trigger) return fmt::format("{} at {}, but {}", property.trigger->text, at, opposite(claim));
    return fmt::format("{} at {}", is_worded_negation(claim) ? opposite(claim) : claim.text + " does not hold", at);
  }

  const std::string start =
      has_trigger ? fmt::format("{} at {}", property.trigger->text, format_duration(violation.triggered_at))
                  : "from " + format_duration(violation.triggered_at);
  const Nanoseconds delay = violation.at - violation.triggered_at;
  const std::string later = delay == 0 ? "in that instant" : format_duration(delay) + " later";
  const bool is_window = (claim.kind == Kind::Until || claim.kind == Kind::Release) && claim.operands[0].text.empty() &&
                         !claim.operands[1].text.empty();
  if (is_window) return fmt::format("{}, {} {}", start, opposite(claim.operands[1]), later);
  return fmt::format("{}, and {} it is clear that {} fails", start, later,
                     claim.text.empty() ? "the response" : "`" + claim.text + "`");
}

/// Why the monitor cannot say that the property held; empty if it can.
std::string doubt_of(const Monitor& monitor) {
  const Outcome& outcome = monitor.outcome();
  const sys::Property& property = monitor.property();
  const auto since = [&](Nanoseconds time) {
    return fmt::format("{} {}", property.trigger ? "to " + property.trigger->text + " at" : "owed from",
                       format_duration(time));
  };
  if (!outcome.gave_up.empty()) return outcome.gave_up;
  if (outcome.error != eval::RunError::None)
    return fmt::format("judging it met {} at {}", describe(outcome.error), format_duration(outcome.error_at));
  if (outcome.awaited_from)
    return fmt::format("the response {} was still awaited at the end", since(*outcome.awaited_from));
  if (outcome.unknown_from && has_future(property.claim))
    return fmt::format("the response {} was unknown in its window", since(*outcome.unknown_from));
  if (outcome.unknown_from)
    return fmt::format("at {} it rested on something unknown", format_duration(*outcome.unknown_from));
  if (property.trigger && outcome.triggers == 0)
    return property.trigger->text.empty()
               ? "its trigger never came"
               : fmt::format("`{}` never held, so nothing was put to the test", property.trigger->text);
  return outcome.held && !outcome.blind_spots.hid_all() ? "" : "its values were unknown whenever it applied";
}

std::string how_it_held(std::span<const Monitor* const> monitors, std::uint64_t triggers) {
  std::uint64_t unjudged = 0;
  Nanoseconds excused = never;
  Nanoseconds unjudged_time = 0;
  bool sampled = false;
  for (const Monitor* monitor : monitors) {
    unjudged += monitor->outcome().blind_spots.events();
    excused = std::min(excused, monitor->outcome().excused_from.value_or(never));
    unjudged_time = std::max(unjudged_time, monitor->outcome().blind_spots.time());
    sampled = sampled || monitor->outcome().sampled_clock;
  }
  std::string text = triggers > 0 ? "held, with " + counted(triggers, "trigger") : "held";
  if (excused != never)
    text +=
        fmt::format("; what was owed from {} is excused only because its scope never closed", format_duration(excused));
  if (unjudged > 0) text += "; a value was unknown at " + counted(unjudged, "event");
  if (unjudged_time > 0) text += fmt::format("; a value was unknown for {}", format_duration(unjudged_time));
  if (sampled) text += "; its arithmetic on `age` or `time` was only sampled, at each step and just before it";
  return text;
}

} // namespace

std::string describe(const sys::Property& property, const Violation& violation) {
  return what_happened(property, violation) + (violation.values.empty() ? "" : ": " + violation.values);
}

Judgement judge(std::span<const Monitor* const> monitors) {
  Judgement judgement;
  std::string doubt;
  for (const Monitor* monitor : monitors) {
    const Outcome& outcome = monitor->outcome();
    judgement.triggers += outcome.triggers;
    judgement.violations += outcome.violations;
    std::ranges::copy(outcome.intervals.all(), std::back_inserter(judgement.intervals));
    if (!judgement.first && !judgement.worst) judgement.worst = outcome.worst;
    if (doubt.empty()) doubt = doubt_of(*monitor);
    if (!outcome.first || outcome.first->at >= judgement.first.value_or(never)) continue;
    judgement.first = outcome.first->at;
    judgement.message = describe(monitor->property(), *outcome.first);
    judgement.worst = outcome.worst;
  }
  std::ranges::stable_sort(judgement.intervals, {}, &Interval::from);
  if (judgement.intervals.size() > Intervals::most)
    judgement.intervals.erase(judgement.intervals.begin() + Intervals::most, judgement.intervals.end());
  if (judgement.first) {
    judgement.verdict = Verdict::Fail;
  } else {
    judgement.verdict = doubt.empty() ? Verdict::Pass : Verdict::Inconclusive;
    judgement.message = doubt.empty() ? how_it_held(monitors, judgement.triggers) : doubt;
  }
  return judgement;
}

} // namespace archec::monitor
