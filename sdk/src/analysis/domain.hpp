#pragma once

#include "analysis/value_set.hpp"
#include "system/message.hpp"

namespace archec::sys {

/// The values that a scalar can take.
class Domain {
public:
  /// Any real number, and NaN.
  Domain() = default;
  static Domain whole_numbers(Interval limits = {});
  /// All that the type's bits can hold, whatever its declared range.
  static Domain of(const Type& type);
  /// The same for a field, or a piece of it, of that type. A scaled field's values lie on a grid.
  static Domain of(const Field& field, const Type& type);

  Domain within(const Range& range) const;

  /// The members of `values` that can occur. The result's ends are such members, so `< 10` and `> 9` no longer meet.
  ValueSet keep(const ValueSet& values) const;

private:
  Interval on_grid(const Interval& interval) const;

  ValueSet all_ = ~ValueSet();
  bool whole_ = false;
  std::optional<wire::Scaling> grid_;
};

} // namespace archec::sys
