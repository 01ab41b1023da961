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

/// The durations that count from the moment at which the formula is judged, forwards or back. One inside another
/// counts from some other moment.
void add_brackets(const sys::Formula& formula, Nanoseconds judged_at, std::vector<Plot::Span>& brackets) {
  constexpr std::size_t most = 3;
  if (formula.kind >= Kind::Not && formula.kind <= Kind::Falls)
    for (const sys::Formula& operand : formula.operands) add_brackets(operand, judged_at, brackets);
  if (!formula.bound || formula.kind == Kind::Elapsed) return;
  const Nanoseconds length = *formula.bound;
  const bool is_wait = formula.kind == Kind::Until || formula.kind == Kind::Once;
  const std::string label = fmt::format("{} {}{}", is_wait ? "within" : "for", formula.looks_back() ? "the last " : "",
                                        format_duration(length));
  if (brackets.size() < most && std::ranges::count(brackets, label, &Plot::Span::label) == 0)
    brackets.push_back(formula.looks_back() ? Plot::Span{judged_at - length, judged_at, label}
                                            : Plot::Span{judged_at, monitor::after(judged_at, length), label});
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
  const Nanoseconds judged_at = looks_ahead ? std::min(exhibit.triggered_at, at) : at;
  if (exhibit.property != nullptr) add_brackets(exhibit.property->claim, judged_at, plot.brackets);
  if (exhibit.property != nullptr && exhibit.property->trigger)
    add_brackets(*exhibit.property->trigger, judged_at, plot.brackets);

  const Nanoseconds lasted = result.intervals().empty() ? 0 : result.intervals()[0].to() - result.intervals()[0].from();
  const Nanoseconds margin = margin_for(system, exhibit, lasted);
  plot.from = std::max<Nanoseconds>(judged_at - margin, 0);
  const Nanoseconds past_end =
      monitor::after(length, length > plot.from ? (length - plot.from) / 10 + 1 : one_second / 100);
  plot.to = std::min(monitor::after(at, std::min(lasted, 4 * margin) + margin), past_end);
  return plot;
}

} // namespace archec::replay
