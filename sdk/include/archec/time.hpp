// Time is whole nanoseconds, and goes to and from decimal text without passing through a double.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace archec {

using Nanoseconds = std::int64_t;

inline constexpr Nanoseconds one_second = 1'000'000'000;

/// Reads a number of `unit`s, such as "1762790400.05", "-2" or "1.5e-3", to the nearest nanosecond.
/// Gives nothing if the text is no such number, or the time does not fit.
std::optional<Nanoseconds> parse_time(std::string_view decimal, Nanoseconds unit = one_second);

/// Seconds with every digit that is not zero, and at least `decimals` of them: "0.070", "48.583730".
std::string format_seconds(Nanoseconds time, int decimals = 3);

/// As a model would write it: "20ms", "1.5s", "250us".
std::string format_duration(Nanoseconds duration);

} // namespace archec
