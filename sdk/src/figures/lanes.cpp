#include "figures/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace archec::figures {
namespace {

using Kind = Plot::Lane::Kind;
using Align = Svg::Align;

constexpr double widest_name = 190;
constexpr double legend_height = 18;
constexpr double greatest_drawn = 1e300;

bool has_scale(const Plot::Lane& lane) { return lane.kind == Kind::Number || lane.kind == Kind::Ramp; }

std::string number_text(double value) { return fmt::format("{:.12g}", value + 0.0); }

/// The values that a lane's height stands for: all of its samples and its limits.
struct Scale {
  explicit Scale(const Plot::Lane& lane) {
    const auto include = [&](double value) {
      if (std::abs(value) < greatest_drawn)
        std::tie(low, high) = std::pair(std::min(low, value), std::max(high, value));
      is_whole = is_whole && (std::isnan(value) || value == std::floor(value));
    };
    for (const Series& series : lane.series)
      for (const Series::Sample& sample : series.samples()) include(sample.value);
    for (const Plot::Limit& limit : lane.limits) include(limit.value);
    if (low > high) low = high = 0;
    const double room =
        high - low > std::abs(high) * 1e-9 + 1e-200 ? (high - low) / 8 : std::max(std::abs(high) / 8, 1.0);
    low -= room;
    high += room;
  }

  std::vector<double> ticks() const {
    const double step = std::max(round_step(high - low, 5), is_whole ? 1.0 : 0.0);
    std::vector<double> all;
    for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i)
      all.push_back(static_cast<double>(i) * step);
    return all;
  }

  double y_of(double value, const Box& box) const {
    return box.bottom() - std::clamp((value - low) / (high - low), 0.0, 1.0) * box.height;
  }

  double low = std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();
  bool is_whole = true;
};

/// Calls `visit` with each value that is known, and from where to where it holds.
template <class Visit>
void for_each_stretch(const Series& series, const TimeAxis& axis, const Visit& visit) {
  const std::vector<Series::Sample>& samples = series.samples();
  for (std::size_t first = 0, past = 0; first < samples.size(); first = past) {
    for (past = first + 1; past < samples.size() && samples[past].value == samples[first].value;) ++past;
    const double to = past < samples.size() ? axis.x_of(samples[past].time) : axis.right();
    if (!std::isnan(samples[first].value)) visit(samples[first].value, axis.x_of(samples[first].time), to);
  }
}

template <class Height>
std::string curve_of(const Series& series, const TimeAxis& axis, bool is_ramp, const Height& y_of) {
  std::string commands;
  double reached = -1;
  for_each_stretch(series, axis, [&](double value, double from, double to) {
    const std::string y = pixels(y_of(value));
    if (from != reached || is_ramp)
      commands += fmt::format("{}{} {}", from == reached ? 'L' : 'M', pixels(from), y);
    else
      commands += "V" + y;
    if (!is_ramp && to > from) commands += "H" + pixels(to);
    reached = to;
  });
  return commands;
}

/// No height stands for an infinity or a NaN, so the first few are named.
void name_oddities(const Series& series, const TimeAxis& axis, const Box& box, Svg& svg) {
  double free_from = 0;
  for (const auto& [time, value] : series.samples()) {
    const bool is_odd = std::isnan(value) ? std::signbit(value) : std::abs(value) >= greatest_drawn;
    if (!is_odd || axis.x_of(time) < free_from) continue;
    const std::string name =
        std::isnan(value) ? "NaN" : (value > 0 ? "↑ " : "↓ ") + (std::isinf(value) ? "infinite" : number_text(value));
    svg.text({std::min(axis.x_of(time) + 3, box.right() + 28 - text_width(name)),
              std::isnan(value) ? box.centre().y : (value > 0 ? box.y + 9 : box.bottom() - 9)},
             name, "bad halo");
    free_from = axis.x_of(time) + text_width(name) + 40;
  }
}

/// Limits that are too near for a label each share one.
void paint_limits(const Plot::Lane& lane, const Scale& scale, const Box& box, Svg& svg) {
  std::multimap<double, std::string> by_height;
  for (const Plot::Limit& limit : lane.limits) by_height.emplace(scale.y_of(limit.value, box), limit.label);
  std::vector<std::pair<double, std::string>> labels;
  for (const auto& [y, label] : by_height) {
    svg.line({box.x, y}, {box.right(), y}, "limit");
    const double level = y + (y - box.y < 16 ? 9 : -9);
    if (!labels.empty() && level - labels.back().first < line_height)
      labels.back().second += ", " + label;
    else
      labels.emplace_back(level, label);
  }
  for (const auto& [level, label] : labels)
    svg.fitted_text({box.right() - 4, level}, label, box.width / 2, "limit halo", Align::End);
}

void paint_numbers(const Plot::Lane& lane, const TimeAxis& axis, const Box& whole, Svg& svg) {
  const Box box{whole.x, whole.y + legend_height, whole.width, whole.height - legend_height};
  const Scale scale(lane);
  svg.rect(box, "track");
  for (const double tick : scale.ticks()) {
    svg.line({box.x, scale.y_of(tick, box)}, {box.right(), scale.y_of(tick, box)}, "grid");
    svg.text({box.x - 8, scale.y_of(tick, box)}, number_text(tick), "faint", Align::End);
  }
  double x = box.x;
  const double room = box.width / static_cast<double>(lane.series.size()) - 24;
  for (const Series& series : lane.series) {
    const std::string colour = fmt::format("series{}", (&series - lane.series.data()) % 2);
    const std::string name = lane.unit.empty() ? series.name() : fmt::format("{} [{}]", series.name(), lane.unit);
    svg.fitted_text({x, whole.y + 8}, name, room / bold_widening, "name halo " + colour);
    x += std::min(text_width(name) * bold_widening, room) + 24;
    svg.path(curve_of(series, axis, lane.kind == Kind::Ramp, [&](double value) { return scale.y_of(value, box); }),
             "curve " + colour);
    name_oddities(series, axis, box, svg);
  }
  paint_limits(lane, scale, box, svg);
}

void paint_truth(const Series& series, const TimeAxis& axis, const Box& box, Svg& svg) {
  for_each_stretch(series, axis, [&](double value, double from, double to) {
    if (value != 0) svg.rect({from, box.y + 2, to - from, box.height - 4}, "high");
  });
  svg.path(curve_of(series, axis, false, [&](double value) { return value != 0 ? box.y + 2 : box.bottom() - 2; }),
           "curve series0");
}

/// A band may be too narrow for its name, so a legend follows. It starts with the state at the violation.
void paint_states(const Plot::Lane& lane, const TimeAxis& axis, const Box& box, Svg& svg) {
  const auto name_of = [&](double value) {
    return lane.labels.contains(value) ? lane.labels.at(value) : number_text(value);
  };
  std::vector<double> seen;
  for (const Series::Sample& sample : lane.series[0].samples())
    if (axis.broken_at && sample.time <= *axis.broken_at)
      seen = std::isnan(sample.value) ? std::vector<double>() : std::vector{sample.value};
  const bool starts_at_violation = !seen.empty();
  for_each_stretch(lane.series[0], axis, [&](double value, double from, double to) {
    if (std::ranges::count(seen, value) == 0) seen.push_back(value);
    const std::ptrdiff_t number = std::ranges::find(seen, value) - seen.begin();
    svg.rect({from, box.y, std::max(to - from, 1.0), box.height}, number < bands ? band_classes(number) : "note");
    if (to - from > 24) svg.fitted_text({from + 4, box.centre().y}, name_of(value), to - from - 6);
  });
  double x = box.x;
  for (std::ptrdiff_t i = 0; i < std::min(std::ssize(seen), bands) && x < box.right() - 60; ++i) {
    const std::string name =
        name_of(seen[static_cast<std::size_t>(i)]) + (i == 0 && starts_at_violation ? " (at ✗)" : "");
    svg.rect({x, box.bottom() + 5, 10, 10}, band_classes(i) + " swatch");
    svg.fitted_text({x + 14, box.bottom() + 10}, name, box.right() - x - 14, "faint halo");
    x += text_width(name) + 30;
  }
}

void paint_events(const Series& series, const TimeAxis& axis, const Box& box, Svg& svg) {
  svg.line({box.x, box.bottom() - 2}, {box.right(), box.bottom() - 2}, "axis");
  std::vector<double> places;
  for (const Series::Sample& sample : series.samples())
    if (sample.time >= axis.from && (places.empty() || axis.x_of(sample.time) >= places.back() + 1))
      places.push_back(axis.x_of(sample.time));
  std::string commands;
  const char* stroke = places.size() < 60 ? "v-16m-3.5 6l3.5 -6l3.5 6" : "v-14";
  for (const double x : places) commands += fmt::format("M{} {}{}", pixels(x), pixels(box.bottom() - 2), stroke);
  svg.path(commands, "curve series0");
}

} // namespace

double TimeAxis::x_of(Nanoseconds time) const {
  return left + width * static_cast<double>(std::clamp(time, from, to) - from) /
                    static_cast<double>(std::max<Nanoseconds>(to - from, 1));
}

double round_step(double length, int most) {
  const double least = std::max(length, 1e-200) / most;
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double digit : {1.0, 2.0, 5.0})
    if (digit * power >= least) return digit * power;
  return 10 * power;
}

double height_of(const Plot::Lane& lane) {
  if (has_scale(lane)) return legend_height + (lane.limits.empty() && lane.series.size() == 1 ? 76 : 120);
  return (text_width(lane.series[0].name()) > widest_name ? 2 * line_height : 22) +
         (lane.kind == Kind::States ? legend_height : 0);
}

double margin_for(const Plot::Lane& lane) {
  if (!has_scale(lane)) return std::min(text_width(lane.series[0].name()), widest_name) + 12;
  double widest = 0;
  for (const double tick : Scale(lane).ticks()) widest = std::max(widest, text_width(number_text(tick)));
  return widest + 12;
}

void paint_lane(const Plot::Lane& lane, const TimeAxis& axis, double top, Svg& svg) {
  const Box box{axis.left, top, axis.width, height_of(lane) - (lane.kind == Kind::States ? legend_height : 0)};
  if (has_scale(lane)) return paint_numbers(lane, axis, box, svg);
  const std::vector<std::string> name = wrapped(lane.series[0].name(), widest_name, 2);
  double y = box.centre().y - line_height * static_cast<double>(name.size() + 1) / 2;
  for (const std::string& line : name)
    svg.fitted_text({box.x - 10, y += line_height}, line, widest_name, "", Align::End);
  const Box strip{box.x, box.centre().y - 11, box.width, 22};
  if (lane.kind == Kind::Truth) return paint_truth(lane.series[0], axis, strip, svg);
  if (lane.kind == Kind::States) return paint_states(lane, axis, strip, svg);
  paint_events(lane.series[0], axis, strip, svg);
}

} // namespace archec::figures
