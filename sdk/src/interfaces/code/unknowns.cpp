#include "interfaces/code/unknowns.hpp"

#include "eval/arithmetic.hpp"

#include <cmath>

namespace archec::interfaces {
namespace {

using sys::Op;

/// The next value up or down, which must exist.
Value neighbour(const Value& value, int direction) {
  if (value.is_real()) return Value::real(std::nextafter(value.as_real(), direction * HUGE_VAL));
  if (value <= Value::integer(0)) return Value::integer(value.as_integer() + direction);
  return Value::unsigned_integer(value.as_bits() + static_cast<std::uint64_t>(direction));
}

} // namespace

Scalar Unknowns::any(const Range& range) {
  ranges_.push_back(range);
  return {{}, ranges_.size() - 1};
}

Value Unknowns::value_of(const Scalar& scalar) const {
  if (scalar.value.known()) return scalar.value;
  const Range& range = ranges_[scalar.unknown];
  // A real zero still has two signs.
  return range.low == range.high && !range.low.is_real() ? range.low : Value();
}

bool Unknowns::lies_in(const Scalar& scalar, const Range& range) const {
  return range.contains(ranges_[scalar.unknown].low) && range.contains(ranges_[scalar.unknown].high);
}

std::size_t Unknowns::choose(std::size_t among) {
  if (decided_ == decisions_.size()) decisions_.push_back({0, among});
  return decisions_[decided_++].taken;
}

bool Unknowns::another_run() {
  ranges_.clear();
  decided_ = 0;
  while (!decisions_.empty() && ++decisions_.back().taken == decisions_.back().among) decisions_.pop_back();
  return !decisions_.empty();
}

bool Unknowns::compare(Op comparison, const Scalar& left, const Scalar& right) {
  const Value a = value_of(left);
  const Value b = value_of(right);
  if (a.known() && b.known()) return eval::compare(comparison, a, b).is_true();
  if (a.known()) return compare(sys::mirrored(comparison), ranges_[right.unknown], a);
  return b.known() ? compare(comparison, ranges_[left.unknown], b) : choose(2) == 0;
}

bool Unknowns::compare(Op comparison, Range& range, const Value& limit) {
  if (std::isnan(limit.as_real())) return comparison == Op::NotEqual;
  if (!range.low.known()) return choose(2) == 0;
  switch (comparison) {
  case Op::Less: return is_below(range, limit);
  case Op::LessEqual: return is_at_most(range, limit);
  case Op::Equal: return !is_below(range, limit) && is_at_most(range, limit);
  default: return !compare(sys::opposite(comparison), range, limit);
  }
}

bool Unknowns::is_at_most(Range& range, const Value& limit) {
  if (range.high <= limit || range.low > limit) return range.high <= limit;
  const bool holds = choose(2) == 0;
  range = holds ? Range{range.low, limit} : Range{neighbour(limit, 1), range.high};
  return holds;
}

bool Unknowns::is_below(Range& range, const Value& limit) {
  return range.low < limit && is_at_most(range, neighbour(limit, -1));
}

} // namespace archec::interfaces
