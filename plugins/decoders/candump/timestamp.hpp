#pragma once

#include <archec/cursor.hpp>
#include <archec/time.hpp>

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
inline std::optional<Nanoseconds> read_timestamp(LineCursor& line) {
  // Nearly every line has up to ten digits, a point and six more, which needs no arithmetic wider than a word.
  LineCursor usual = line;
  std::uint64_t microseconds = 0;
  if (usual.digits<10>(microseconds) <= 10 && usual.take('.') && usual.digits<10>(microseconds) == 6 &&
      usual.take(')') && microseconds < 9'000'000'000'000'000) {
    line = usual;
    return static_cast<Nanoseconds>(microseconds * 1000);
  }
  const std::size_t close = line.rest().find(')');
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view text = line.rest().substr(0, close);
  line = LineCursor(line.rest().substr(close + 1));
  return text.find(':') != std::string_view::npos ? read_date(LineCursor(text)) : parse_time(text);
}

} // namespace archec::candump
