#pragma once

#include <archec/time.hpp>

namespace archec {

/// The length of a time unit, or nothing for any other unit: those are only labels.
constexpr std::optional<Nanoseconds> time_unit(std::string_view unit) {
  if (unit == "ns") return 1;
  if (unit == "us" || unit == "µs") return 1'000;
  if (unit == "ms") return 1'000'000;
  if (unit == "s") return one_second;
  if (unit == "min") return 60 * one_second;
  if (unit == "h") return 3600 * one_second;
  return std::nullopt;
}

} // namespace archec
