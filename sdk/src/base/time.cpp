#include "base/text.hpp"

#include <archec/time.hpp>

#include <fmt/core.h>
#include <limits>

namespace archec {
namespace {

using Wide = __int128;

/// digits × 10^exponent
struct Decimal {
  Wide digits = 0;
  std::int64_t exponent = 0;
};

std::optional<Decimal> read_digits(std::string_view text) {
  // Further digits are far below a nanosecond, and would overflow when multiplied by the unit.
  constexpr Wide enough = Wide{1'000'000'000'000} * 1'000'000'000'000;
  Decimal number;
  bool after_point = false;
  for (const char c : text) {
    if (c == '.' && !after_point) {
      after_point = true;
    } else if (c < '0' || c > '9') {
      return std::nullopt;
    } else if (number.digits < enough) {
      number.digits = number.digits * 10 + (c - '0');
      number.exponent -= after_point ? 1 : 0;
    } else if (!after_point) {
      ++number.exponent;
    }
  }
  if (text.empty() || text == ".") return std::nullopt;
  return number;
}

std::optional<Decimal> read_decimal(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  std::optional<Decimal> number = read_digits(text.substr(0, mark));
  if (!number || mark == std::string_view::npos) return number;
  std::string_view power = text.substr(mark + 1);
  if (power.starts_with('+') && !power.starts_with("+-")) power.remove_prefix(1);
  int exponent = 0;
  if (read_all(power, exponent) != std::errc()) return std::nullopt;
  number->exponent += exponent;
  return number;
}

std::string format_decimal(Nanoseconds time, std::uint64_t unit, int unit_digits, int decimals) {
  const std::uint64_t size = time < 0 ? 0 - static_cast<std::uint64_t>(time) : static_cast<std::uint64_t>(time);
  std::string fraction = unit_digits == 0 ? "" : fmt::format("{:0{}}", size % unit, unit_digits);
  while (std::ssize(fraction) > decimals && fraction.back() == '0') fraction.pop_back();
  return fmt::format("{}{}{}{}", time < 0 ? "-" : "", size / unit, fraction.empty() ? "" : ".", fraction);
}

} // namespace

std::optional<Nanoseconds> parse_time(std::string_view decimal, Nanoseconds unit) {
  const bool negative = decimal.starts_with('-');
  if (negative || decimal.starts_with('+')) decimal.remove_prefix(1);
  const std::optional<Decimal> number = read_decimal(decimal);
  if (!number) return std::nullopt;

  constexpr Wide limit = std::numeric_limits<Nanoseconds>::max();
  Wide time = number->digits * unit;
  for (std::int64_t e = number->exponent; e > 0 && time != 0 && time <= limit; --e) time *= 10;
  for (std::int64_t e = number->exponent; e < 0 && time != 0; ++e) time = (e == -1 ? time + 5 : time) / 10;
  if (time > limit) return std::nullopt;
  return static_cast<Nanoseconds>(negative ? -time : time);
}

std::string format_seconds(Nanoseconds time, int decimals) { return format_decimal(time, one_second, 9, decimals); }

std::string format_duration(Nanoseconds duration) {
  const auto below = [&](Nanoseconds limit) { return duration > -limit && duration < limit; };
  if (!below(one_second)) return format_decimal(duration, one_second, 9, 0) + "s";
  if (!below(1'000'000) || duration == 0) return format_decimal(duration, 1'000'000, 6, 0) + "ms";
  if (!below(1'000)) return format_decimal(duration, 1'000, 3, 0) + "us";
  return format_decimal(duration, 1, 0, 0) + "ns";
}

} // namespace archec
