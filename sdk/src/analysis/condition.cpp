#include "analysis/condition.hpp"

#include <algorithm>

namespace archec::sys {
namespace {

constexpr std::size_t most_ways = 64;

bool states_agree(const Situation& a, const Situation& b, const StateTree& tree) {
  for (const StateId active : a.active) {
    for (const StateId other : b.active)
      if (!tree.can_be_active_together(active, other)) return false;
    for (const StateId inactive : b.inactive)
      if (tree.within(active, inactive)) return false;
  }
  return true;
}

bool agree(const Situation& a, const Situation& b, const StateTree& tree) {
  auto other = b.values.begin();
  for (const auto& [subject, values] : a.values) {
    while (other != b.values.end() && other->first < subject) ++other;
    if (other != b.values.end() && other->first == subject && !values.meets(other->second)) return false;
  }
  return states_agree(a, b, tree) && states_agree(b, a, tree);
}

Situation merged(Situation a, const Situation& b) {
  for (const auto& entry : b.values) {
    const auto at = std::ranges::lower_bound(a.values, entry.first, {}, [](const auto& known) { return known.first; });
    if (at != a.values.end() && at->first == entry.first)
      at->second = at->second & entry.second;
    else
      a.values.insert(at, entry);
  }
  a.active.insert(a.active.end(), b.active.begin(), b.active.end());
  a.inactive.insert(a.inactive.end(), b.inactive.begin(), b.inactive.end());
  return a;
}

} // namespace

Condition Condition::unknown() {
  Condition condition;
  condition.exact_ = false;
  return condition;
}

Condition Condition::is_among(std::uint32_t subject, ValueSet values) {
  Condition condition(!values.empty());
  if (condition.can_hold()) condition.ways_.front().values.emplace_back(subject, std::move(values));
  return condition;
}

Condition Condition::in_state(StateId state, bool active) {
  Condition condition;
  Situation& way = condition.ways_.front();
  (active ? way.active : way.inactive).push_back(state);
  return condition;
}

Condition Condition::either(Condition a, const Condition& b) {
  if (a.ways_.size() + b.ways_.size() > most_ways) return unknown();
  a.ways_.insert(a.ways_.end(), b.ways_.begin(), b.ways_.end());
  a.exact_ = a.exact_ && b.exact_;
  return a;
}

Condition Condition::both(const Condition& a, const Condition& b, const StateTree& tree) {
  Condition result(false);
  for (const Situation& first : a.ways_) {
    for (const Situation& second : b.ways_) {
      if (!agree(first, second, tree)) continue;
      if (result.ways_.size() == most_ways) {
        result = a;
        result.exact_ = false;
        return result;
      }
      result.ways_.push_back(merged(first, second));
    }
  }
  result.exact_ = a.exact_ && b.exact_;
  return result;
}

bool Condition::can_hold_with(const Condition& other, const StateTree& tree) const {
  for (const Situation& first : ways_)
    for (const Situation& second : other.ways_)
      if (agree(first, second, tree)) return true;
  return false;
}

} // namespace archec::sys
