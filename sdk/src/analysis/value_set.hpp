// Sets of numbers, for comparing guards and contracts.
#pragma once

#include "system/contract.hpp"

#include <limits>

namespace archec::sys {

/// Holds every i64, u64 and f64 exactly.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);
inline constexpr Number infinity = std::numeric_limits<Number>::infinity();

/// Nothing for a text, a list, a NaN or an unknown value.
std::optional<Number> number_of(const Value& value);

struct Interval {
  Number low = -infinity;
  Number high = infinity;
  bool has_low = true;
  bool has_high = true;

  bool empty() const { return low > high || (low == high && !(has_low && has_high)); }
  bool contains(Number number) const {
    return (has_low ? number >= low : number > low) && (has_high ? number <= high : number < high);
  }
};

/// NaN is a member like any other, since `not (x < 1)` admits it and `x >= 1` does not.
class ValueSet {
public:
  ValueSet() = default;
  /// The intervals must rise and be apart. Empty ones are dropped.
  explicit ValueSet(std::vector<Interval> intervals, bool has_nan = false);
  /// The values that stand in this relation to `value`, or to `value..high`.
  static ValueSet where(Comparison::Relation relation, Number value, Number high = 0);

  const std::vector<Interval>& intervals() const { return intervals_; }
  bool empty() const { return intervals_.empty() && !has_nan_; }
  bool meets(const ValueSet& other) const;

  ValueSet operator&(const ValueSet& other) const;
  ValueSet operator~() const;

  /// One of the members, which must exist; an end of an interval where possible.
  Number example() const;

private:
  std::vector<Interval> intervals_;
  bool has_nan_ = false;
};

} // namespace archec::sys
