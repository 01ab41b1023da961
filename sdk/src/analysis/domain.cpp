#include "analysis/domain.hpp"

#include <algorithm>
#include <cmath>

namespace archec::sys {
namespace {

Interval interval_of(const Range& range) {
  return {number_of(range.low).value_or(-infinity), number_of(range.high).value_or(infinity)};
}

Interval whole_part_of(const Interval& interval) {
  const Number low = std::ceil(interval.low);
  const Number high = std::floor(interval.high);
  return {interval.contains(low) ? low : low + 1, interval.contains(high) ? high : high - 1};
}

} // namespace

Domain Domain::whole_numbers(Interval limits) {
  Domain domain;
  domain.all_ = ValueSet(std::vector{limits});
  domain.whole_ = true;
  return domain;
}

Domain Domain::of(const Type& type) {
  if (type.kind == Type::Kind::Real || !type.is_scalar()) return {};
  if (type.kind == Type::Kind::Bool) return whole_numbers({0, 1});
  return whole_numbers(type.bits == 0 ? Interval() : interval_of(limits_of(type)));
}

Domain Domain::of(const Field& field, const Type& type) {
  if (field.signals.empty()) return of(type);
  const wire::Signal& signal = field.signals.front();
  if (!signal.scaling || signal.encoding == wire::Signal::Encoding::Float) return of(type);
  const Range raw = limits_of({.kind = Type::Kind::Integer,
                               .bits = signal.bits,
                               .is_signed = signal.encoding == wire::Signal::Encoding::Signed});
  const auto [low, high] =
      std::minmax({signal.scaling->apply(raw.low.as_real()), signal.scaling->apply(raw.high.as_real())});
  Domain domain;
  domain.all_ = ValueSet::where(Comparison::Relation::Inside, low, high);
  if (signal.bits <= 48) domain.grid_ = signal.scaling; // A wider one's steps are finer than a double's.
  return domain;
}

Domain Domain::within(const Range& range) const {
  Domain narrower = *this;
  narrower.all_ = all_ & ValueSet({interval_of(range)}, true);
  return narrower;
}

Interval Domain::on_grid(const Interval& interval) const {
  Interval found{infinity, -infinity};
  for (const Number end : {interval.low, interval.high}) {
    for (const double step : {-1, 0, 1}) {
      const Number near = grid_->apply(std::round(grid_->invert(static_cast<double>(end))) + step);
      if (interval.contains(near)) found = {std::min(found.low, near), std::max(found.high, near)};
    }
  }
  return found;
}

ValueSet Domain::keep(const ValueSet& values) const {
  ValueSet kept = values & all_;
  if (!whole_ && !grid_) return kept;
  std::vector<Interval> intervals = kept.intervals();
  for (Interval& interval : intervals) interval = whole_ ? whole_part_of(interval) : on_grid(interval);
  return ValueSet(std::move(intervals));
}

} // namespace archec::sys
