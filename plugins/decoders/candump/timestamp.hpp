#pragma once

#include <archec/cursor.hpp>
#include <archec/decoder.hpp>

#include <chrono>

namespace archec::candump {

/// `2015-07-10 08:17:32.249713`, as `candump -tA` writes it. It names no zone, and is read as UTC.
inline std::optional<Nanoseconds> read_date(LineCursor text) {
  const auto number = [&](std::size_t digits, char after) {
    std::uint64_t value = 0;
    return text.digits<10>(value) == digits && text.take(after) ? static_cast<int>(value) : -1;
  };
  const int year = number(4, '-');
  const auto month = static_cast<unsigned>(number(2, '-'));
  const auto day = static_cast<unsigned>(number(2, ' '));
  const int hour = number(2, ':');
  const int minute = number(2, ':');
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)};
  const Nanoseconds seconds = parse_time(text.rest()).value_or(-1);
  if (!date.ok() || year < 1900 || year > 2261 || hour < 0 || hour > 23 || minute < 0 || minute > 59 || seconds < 0 ||
      seconds >= 61 * one_second)
    return std::nullopt;
  const auto start = std::chrono::sys_days(date) + std::chrono::hours(hour) + std::chrono::minutes(minute);
  return std::chrono::nanoseconds(start.time_since_epoch()).count() + seconds;
}

/// What follows an opening parenthesis, up to and with the closing one.
inline std::optional<Nanoseconds> read_any_timestamp(LineCursor& line) {
  const std::size_t close = line.rest().find(')');
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view text = line.rest().substr(0, close);
  line = LineCursor(line.rest().substr(close + 1));
  return text.find(':') != std::string_view::npos ? read_date(LineCursor(text)) : parse_time(text);
}

/// Nearly every line has ten digits, a point and six more, and nearly every one the same second as the line before.
class TimestampReader {
public:
  /// As `read_any_timestamp`, with `no_time` for nothing.
  [[gnu::always_inline]] Nanoseconds read(LineCursor& line) {
    const std::string_view text = line.rest();
    if (text.size() < 18 || text[17] != ')' ||
        (std::memcmp(text.data(), start_.data(), start_.size()) != 0 && !take_second(text)))
      return read_unusual(line);
    std::uint32_t microseconds = 0;
    bool is_decimal = true;
#pragma GCC unroll 6
    for (const char c : std::string_view(text.data() + start_.size(), 6)) {
      is_decimal &= c >= '0' && c <= '9';
      microseconds = microseconds * 10 + static_cast<std::uint32_t>(c - '0');
    }
    if (!is_decimal) return read_unusual(line);
    line = LineCursor(text.substr(18));
    return second_ + Nanoseconds{microseconds} * 1000;
  }

private:
  /// On a copy, so that the caller's cursor can stay in registers.
  [[gnu::always_inline]] static Nanoseconds read_unusual(LineCursor& line) {
    LineCursor copy = line;
    const Nanoseconds time = read_any_timestamp(copy).value_or(no_time);
    line = copy;
    return time;
  }

  bool take_second(std::string_view text) {
    LineCursor line(text);
    std::uint64_t seconds = 0;
    if (line.digits<10>(seconds) != 10 || !line.take('.') || seconds >= 9'000'000'000) return false;
    text.copy(start_.data(), start_.size());
    second_ = static_cast<Nanoseconds>(seconds) * one_second;
    return true;
  }

  std::array<char, 11> start_{'0', '0', '0', '0', '0', '0', '0', '0', '0', '0', '.'};
  Nanoseconds second_ = 0;
};

} // namespace archec::candump
