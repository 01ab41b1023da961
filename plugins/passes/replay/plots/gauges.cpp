#include "plots/gauges.hpp"

#include "system/naming.hpp"

#include <cmath>

namespace archec::replay {

using Type = sys::Type::Kind;

Plot::Lane lane_for(const sys::System& system, sys::TypeId type, const Plot& plot,
                    const std::vector<std::string>& names) {
  const sys::Type& what = system.types[type];
  Plot::Lane lane{.unit = what.kind == Type::Duration ? "ms" : what.unit};
  const bool is_one_bit = what.kind == Type::Integer && what.bits == 1 && names.size() == 1;
  if (what.kind == Type::Bool || is_one_bit) lane.kind = Plot::Lane::Kind::Truth;
  if (what.kind == Type::Enum || what.kind == Type::Text) lane.kind = Plot::Lane::Kind::States;
  for (const sys::Label& label : what.labels) lane.labels[label.value.as_real()] = label.name;
  for (const std::string& name : names) lane.series.emplace_back(name, plot.from, plot.to);
  return lane;
}

double number_of(const sys::System& system, sys::TypeId type, const Value& value, Plot::Lane& lane) {
  constexpr std::size_t most_texts = 500;
  constexpr double millisecond = 1e6;
  if (!value.known() || value.kind() == Value::Kind::List) return unknown;
  if (value.is_real() && std::isnan(value.as_real())) return std::copysign(unknown, -1.0);
  if (value.kind() != Value::Kind::Text)
    return value.as_real() / (system.types[type].kind == Type::Duration ? millisecond : 1);
  for (const auto& [number, text] : lane.labels)
    if (text == value.as_text()) return number;
  const auto number = static_cast<double>(std::min(lane.labels.size(), most_texts));
  lane.labels.try_emplace(number, lane.labels.size() < most_texts ? value.as_text() : "…");
  return number;
}

void add_limit(const sys::System& system, sys::TypeId type, const Value& value, const std::string& words,
               Plot::Lane& lane) {
  const double number = number_of(system, type, value, lane);
  if (std::isfinite(number) && std::ranges::count(lane.limits, number, &Plot::Limit::value) == 0)
    lane.limits.push_back({number, words + " " + sys::value_text(system, type, value)});
}

void add_extremes(std::span<const double> numbers, Nanoseconds now, Plot::Lane& lane) {
  double least = unknown;
  double greatest = unknown;
  for (const double number : numbers)
    std::tie(least, greatest) = std::pair(std::fmin(least, number), std::fmax(greatest, number));
  lane.series[0].add(now, least);
  lane.series[1].add(now, greatest);
}

} // namespace archec::replay
