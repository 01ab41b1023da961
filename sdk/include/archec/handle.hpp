#pragma once

#include <archec/location.hpp>
#include <archec/time.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace archec {

namespace sys {
class Analysis;
struct Access;
} // namespace sys

/// An element of a checked model, as rules see it: a small value that is good while the rule runs. Two handles of one
/// class are equal if they are the same element, and sort in the order in which the elements were declared.
class Handle {
public:
  auto operator<=>(const Handle&) const = default;

protected:
  Handle() = default;

private:
  friend struct sys::Access;
  const sys::Analysis* analysis_ = nullptr;
  std::uint32_t owner_ = 0;
  std::uint32_t index_ = 0;
};

} // namespace archec
