#pragma once

#include "base/value.hpp"

#include <vector>

namespace archec::judge {

/// A copy of a value with its lists and texts. It keeps its storage from one value to the next.
class KeptValue {
public:
  /// The copy is good until the next call.
  Value keep(const Value& value);
  std::span<const Value> keep_all(std::span<const Value> values) { return keep(Value::list(values)).as_list(); }

private:
  Value copy(const Value& value);

  std::vector<Value> items_;
  std::vector<char> letters_;
};

} // namespace archec::judge
