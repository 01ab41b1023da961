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

bool is_named_in(std::string_view text, const std::string& name) {
  const auto is_in_a_name = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
  };
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (!is_in_a_name(at - 1) && !is_in_a_name(at + name.size())) return true;
  return false;
}

void keep_only_active(const std::vector<std::string>& names, Chart& chart) {
  std::map<std::size_t, std::size_t> numbers;
  for (const Chart::Row& row : chart.rows)
    if (has_lifelines(row)) numbers.insert({{row.from, 0}, {row.to, 0}});
  // Where next to nothing happens, as in a deadlock at the start, the states are all that there is to see.
  constexpr std::size_t few = 6;
  const bool keeps_all = chart.rows[0].states.size() <= few || numbers.empty();
  const Chart::Row& last = chart.rows.back();
  std::size_t left_out = 0;
  for (const auto& [lifeline, states] : chart.rows[0].states) {
    if (keeps_all || (last.kind == Kind::Failure && is_named_in(last.text, names[lifeline]))) numbers[lifeline] = 0;
    left_out += numbers.contains(lifeline) ? 0 : 1;
  }
  if (left_out > 0)
    chart.caption = ". It leaves out the states of " + counted(left_out, "part") + " that these rows do not involve";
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
