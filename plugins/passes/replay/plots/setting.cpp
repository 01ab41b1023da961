#include "plots/setting.hpp"

#include <fmt/core.h>

namespace archec::replay {
namespace {

using figures::Plot;
using Kind = sys::Formula::Kind;

Nanoseconds longest_duration_in(const sys::Formula& formula) {
  Nanoseconds longest = formula.bound.value_or(0);
  for (const sys::Formula& operand : formula.operands) longest = std::max(longest, longest_duration_in(operand));
  return longest;
}

/// Only those that count from the trigger: one inside another counts from some later moment.
void add_deadlines(const sys::Formula& claim, Nanoseconds triggered_at, std::vector<Plot::Span>& brackets) {
  if (claim.bound && (claim.kind == Kind::Until || claim.kind == Kind::Release))
    brackets.push_back({triggered_at, monitor::after(triggered_at, *claim.bound),
                        (claim.kind == Kind::Until ? "within " : "for ") + format_duration(*claim.bound)});
  if (claim.kind >= Kind::Not && claim.kind <= Kind::Surely)
    for (const sys::Formula& operand : claim.operands) add_deadlines(operand, triggered_at, brackets);
}

/// How much to show on either side, going by the check's own durations, or else by how long the violation lasted.
Nanoseconds margin_for(const sys::System& system, const judge::Exhibit& exhibit, Nanoseconds lasted) {
  constexpr Nanoseconds longest = 365L * 24 * 3600 * one_second;
  if (exhibit.longest_silence) return 8 * std::min(*exhibit.longest_silence, longest);
  Nanoseconds own = 0;
  if (const sys::Property* property = exhibit.property)
    own =
        std::max(longest_duration_in(property->claim), property->trigger ? longest_duration_in(*property->trigger) : 0);
  if (own > 0) return 2 * std::min(own, longest);
  Nanoseconds least = exhibit.property != nullptr || exhibit.is_of_range ? one_second : one_second / 4;
  if (!exhibit.messages.empty() && system.messages[exhibit.messages[0]].period)
    least = 25 * std::min(*system.messages[exhibit.messages[0]].period, longest);
  return std::max(least, std::min(lasted, 30 * one_second));
}

} // namespace

Plot empty_plot_for(const sys::System& system, const judge::Exhibit& exhibit, const Result& result,
                    Nanoseconds length) {
  const Nanoseconds at = *result.first();
  const bool is_alone = result.counts().at("violations") == 1;
  Plot plot{.caption = fmt::format("Around the {}violation, at +{} s", is_alone ? "" : "first ", format_seconds(at)),
            .broken_at = at,
            .run_length = length};
  for (const Interval& interval : result.intervals()) plot.violations.push_back({interval.from(), interval.to()});
  if (exhibit.longest_silence)
    plot.brackets.push_back(
        {at - *exhibit.longest_silence, at, "silent for at most " + format_duration(*exhibit.longest_silence)});
  const bool looks_ahead = exhibit.property != nullptr && sys::has_future(exhibit.property->claim);
  if (looks_ahead) add_deadlines(exhibit.property->claim, exhibit.triggered_at, plot.brackets);

  const Nanoseconds lasted = result.intervals().empty() ? 0 : result.intervals()[0].to() - result.intervals()[0].from();
  const Nanoseconds margin = margin_for(system, exhibit, lasted);
  plot.from = std::max<Nanoseconds>((looks_ahead ? std::min(exhibit.triggered_at, at) : at) - margin, 0);
  const Nanoseconds past_end =
      monitor::after(length, length > plot.from ? (length - plot.from) / 10 + 1 : one_second / 100);
  plot.to = std::min(monitor::after(at, std::min(lasted, 4 * margin) + margin), past_end);
  return plot;
}

} // namespace archec::replay
