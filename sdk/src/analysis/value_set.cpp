#include "analysis/value_set.hpp"

#include <algorithm>
#include <cmath>

namespace archec::sys {
namespace {

bool starts_later(const Interval& a, const Interval& b) { return a.low > b.low || (a.low == b.low && !a.has_low); }
bool ends_sooner(const Interval& a, const Interval& b) { return a.high < b.high || (a.high == b.high && !a.has_high); }

/// Gives `visit` each piece that two rising lists share, until it returns true.
template <class Visit>
bool find_shared(std::span<const Interval> a, std::span<const Interval> b, const Visit& visit) {
  while (!a.empty() && !b.empty()) {
    const Interval& start = starts_later(a.front(), b.front()) ? a.front() : b.front();
    std::span<const Interval>& ending = ends_sooner(a.front(), b.front()) ? a : b;
    const Interval shared{start.low, ending.front().high, start.has_low, ending.front().has_high};
    if (!shared.empty() && visit(shared)) return true;
    ending = ending.subspan(1);
  }
  return false;
}

} // namespace

std::optional<Number> number_of(const Value& value) {
  if (value.kind() == Value::Kind::Integer) return static_cast<Number>(value.as_integer());
  if (value.kind() == Value::Kind::Large) return static_cast<Number>(value.as_bits());
  if (value.is_real() && !std::isnan(value.as_real())) return value.as_real();
  return std::nullopt;
}

ValueSet::ValueSet(std::vector<Interval> intervals, bool has_nan)
    : intervals_(std::move(intervals)), has_nan_(has_nan) {
  std::erase_if(intervals_, [](const Interval& interval) { return interval.empty(); });
}

ValueSet ValueSet::where(Comparison::Relation relation, Number value, Number high) {
  using enum Comparison::Relation;
  const auto only = [](Interval interval) { return ValueSet(std::vector{interval}); };
  switch (relation) {
  case Equal: return only({value, value});
  case NotEqual: return ~only({value, value});
  case Less: return only({.high = value, .has_high = false});
  case LessEqual: return only({.high = value});
  case Greater: return only({.low = value, .has_low = false});
  case GreaterEqual: return only({.low = value});
  case Inside: return only({value, high});
  case Outside: break;
  }
  return ~only({value, high});
}

bool ValueSet::meets(const ValueSet& other) const {
  return (has_nan_ && other.has_nan_) ||
         find_shared(intervals_, other.intervals_, [](const Interval&) { return true; });
}

ValueSet ValueSet::operator&(const ValueSet& other) const {
  std::vector<Interval> shared;
  find_shared(intervals_, other.intervals_, [&](const Interval& piece) {
    shared.push_back(piece);
    return false;
  });
  return ValueSet(std::move(shared), has_nan_ && other.has_nan_);
}

ValueSet ValueSet::operator~() const {
  std::vector<Interval> gaps(1);
  for (const Interval& interval : intervals_) {
    gaps.back().high = interval.low;
    gaps.back().has_high = !interval.has_low;
    gaps.push_back({.low = interval.high, .has_low = !interval.has_high});
  }
  return ValueSet(std::move(gaps), !has_nan_);
}

Number ValueSet::example() const {
  if (intervals_.empty()) return std::numeric_limits<Number>::quiet_NaN();
  const Interval& last = intervals_.back();
  const bool low_will_do = last.has_low && std::isfinite(last.low);
  const bool high_will_do = last.has_high && std::isfinite(last.high);
  if (low_will_do && (!high_will_do || std::abs(last.low) <= std::abs(last.high))) return last.low;
  if (high_will_do) return last.high;
  if (std::isfinite(last.low) && std::isfinite(last.high)) return (last.low + last.high) / 2;
  if (std::isfinite(last.low)) return last.low + std::max(Number{1}, std::abs(last.low));
  if (std::isfinite(last.high)) return last.high - std::max(Number{1}, std::abs(last.high));
  return std::clamp(Number{0}, last.low, last.high);
}

} // namespace archec::sys
