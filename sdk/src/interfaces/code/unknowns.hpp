// Values that may be anything in a range. A run learns more of one with each test, and is made again for each outcome.
#pragma once

#include "system/expr.hpp"

namespace archec::interfaces {

/// A value, or else the number of an unknown. Copies of an unknown stay equal.
struct Scalar {
  Value value;
  std::size_t unknown = 0;
};

class Unknowns {
public:
  /// Anything in the range, but not NaN.
  Scalar any(const Range& range);
  /// A real that may be NaN, so that no test tells anything about the next.
  Scalar any_real() { return any({}); }

  /// Nothing unless it can have only one value by now.
  Value value_of(const Scalar& scalar) const;
  bool lies_in(const Scalar& scalar, const Range& range) const;
  /// One of the outcomes that are still possible.
  bool compare(sys::Op comparison, const Scalar& left, const Scalar& right);
  std::size_t choose(std::size_t among);

  /// Forgets the unknowns, and gives whether some outcome of a test is still to be tried by running again.
  bool another_run();

private:
  struct Decision {
    std::size_t taken = 0;
    std::size_t among = 0;
  };

  bool compare(sys::Op comparison, Range& range, const Value& limit);
  bool is_at_most(Range& range, const Value& limit);
  bool is_below(Range& range, const Value& limit);

  std::vector<Range> ranges_;
  std::vector<Decision> decisions_;
  std::size_t decided_ = 0;
};

} // namespace archec::interfaces
