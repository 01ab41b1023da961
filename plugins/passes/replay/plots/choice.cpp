#include "plots/choice.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>
#include <set>

namespace archec::replay {
namespace {

using figures::Plot;

/// All that a test can tell of a value: on which side of each limit it is. With no limit, the value itself.
std::string standing_of(const Plot::Lane& lane, double value) {
  if (std::isnan(value)) return "unknown";
  if (lane.limits.empty()) return lane.kind <= Plot::Lane::Kind::Ramp ? "" : fmt::format("{}", value);
  std::string sides;
  for (const Plot::Limit& limit : lane.limits)
    sides += limit.label + (value < limit.value ? '-' : (value > limit.value ? '+' : '='));
  return sides;
}

struct Telling {
  std::string at_violation;
  bool turns = false;
};

Telling telling_of(const Plot::Lane& lane, Nanoseconds broken_at) {
  Telling telling;
  std::set<std::string> standings;
  for (const auto& [time, value] : lane.series[0].samples()) {
    if (time <= broken_at) telling.at_violation = standing_of(lane, value);
    if (!std::isnan(value)) standings.insert(standing_of(lane, value));
  }
  telling.turns = standings.size() > 1;
  return telling;
}

} // namespace

/// First come those that cross a limit, and then those that at the violation stand otherwise than most of their kind.
void keep_telling_lanes(Plot& plot) {
  constexpr std::size_t most_shown = 10;
  const std::size_t all = plot.lanes.size();
  if (all <= most_shown) return;
  std::vector<Telling> tellings;
  std::map<std::string, std::size_t> alike;
  for (const Plot::Lane& lane : plot.lanes)
    ++alike[tellings.emplace_back(telling_of(lane, *plot.broken_at)).at_violation];
  std::vector<std::size_t> order(all);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::pair(!tellings[i].turns, alike[tellings[i].at_violation]); });
  std::vector<Plot::Lane> kept;
  for (const std::size_t i : std::set(order.begin(), order.begin() + most_shown))
    kept.push_back(std::move(plot.lanes[i]));
  plot.lanes = std::move(kept);
  plot.caption += fmt::format(
      ". It shows only {} of the check's signals: first those that cross a limit, or differ from the rest", most_shown);
}

} // namespace archec::replay
