#include "diagrams/digest.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace archec::diagrams {
namespace {

using figures::Chart;
using Kind = Chart::Row::Kind;

constexpr std::size_t most_rows = 26;
constexpr std::size_t last_rows = 8;

bool has_lifelines(const Chart::Row& row) { return row.is_arrow() || row.kind == Kind::Note; }

void keep_only_active(const std::vector<std::string>& names, Chart& chart) {
  std::map<std::size_t, std::size_t> numbers;
  for (const Chart::Row& row : chart.rows)
    if (has_lifelines(row)) numbers.insert({{row.from, 0}, {row.to, 0}});
  // Where next to nothing happens, as in a deadlock at the start, the states are all that there is to see.
  if (constexpr std::size_t few = 6; chart.rows[0].states.size() <= few || numbers.empty())
    for (const auto& [lifeline, states] : chart.rows[0].states) numbers[lifeline] = 0;
  for (auto& [old, number] : numbers) {
    number = chart.lifelines.size();
    chart.lifelines.push_back(names[old]);
  }
  for (Chart::Row& row : chart.rows) {
    if (has_lifelines(row)) std::tie(row.from, row.to) = std::pair(numbers[row.from], numbers[row.to]);
    for (auto& [lifeline, states] : std::exchange(row.states, {}))
      if (numbers.contains(lifeline)) row.states[numbers[lifeline]] = std::move(states);
  }
}

} // namespace

void Digest::thin() {
  if (entries.size() <= most_rows) return;
  const auto weight_of = [&](std::size_t i) {
    const bool is_late = i + last_rows >= entries.size() && entries[i].weight != Weight::Aside;
    return is_late || i + 1 == entries.size() ? Weight::Essential : entries[i].weight;
  };
  std::vector<std::size_t> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, weight_of);
  const std::set<std::size_t> dropped(order.begin(), order.end() - most_rows);

  std::vector<Entry> kept;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!dropped.contains(i)) {
      kept.push_back(std::move(entries[i]));
      continue;
    }
    // `merge` keeps what is there already, which is the later.
    Entry& next = entries[i + 1];
    next.left_out += entries[i].left_out + 1;
    next.states_before.merge(entries[i].row.states);
    next.states_before.merge(entries[i].states_before);
  }
  entries = std::move(kept);
}

Chart Digest::chart(const std::vector<std::string>& names) const {
  Chart chart;
  for (const Entry& entry : entries) {
    if (entry.left_out > 0)
      chart.rows.push_back(
          {.kind = Kind::Gap, .text = counted_in_groups(entry.left_out, "more event"), .states = entry.states_before});
    chart.rows.push_back(entry.row);
  }
  keep_only_active(names, chart);
  return chart;
}

} // namespace archec::diagrams
