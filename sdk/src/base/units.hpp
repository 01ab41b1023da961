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

/// As an option gives it: "20ms", "1.5s".
inline std::optional<Nanoseconds> parse_duration(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<Nanoseconds> unit = time_unit(text.substr(digits));
  return unit ? parse_time(text.substr(0, digits), *unit) : std::nullopt;
}

} // namespace archec
