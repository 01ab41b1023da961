// The words that ASC lines are made of.
#pragma once

#include <archec/cursor.hpp>
#include <archec/time.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

namespace archec::asc {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char in_lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Whether `word` is `lower`, in any letter case.
constexpr bool is(std::string_view word, std::string_view lower) {
  return std::ranges::equal(word, lower, {}, in_lower_case);
}

/// Moves to the next word, if one has ended here. Columns are padded with long runs of spaces, so it takes eight at
/// once.
inline bool take_gap(LineCursor& line) {
  static_assert(std::endian::native == std::endian::little);
  if (!line.at_gap()) return false;
  std::string_view rest = line.rest();
  for (std::uint64_t others = 0; others == 0 && rest.size() >= 8;) {
    std::memcpy(&others, rest.data(), 8);
    others ^= 0x2020'2020'2020'2020;
    rest.remove_prefix(others == 0 ? 8 : static_cast<unsigned>(std::countr_zero(others)) / 8);
  }
  line = LineCursor(rest);
  line.skip_blanks();
  return true;
}

/// Takes a word that is this one letter, in either case.
inline bool take_letter(LineCursor& line, char lower) {
  LineCursor after = line;
  if ((!after.take(lower) && !after.take(static_cast<char>(lower - 'a' + 'A'))) || !after.at_gap()) return false;
  line = after;
  return true;
}

enum class Direction : std::uint8_t { None, OnTheBus, Requested };

/// `Rx`, `Tx` or `TxRq`
inline Direction take_direction(LineCursor& line) {
  const std::string_view rest = line.rest();
  if (rest.size() < 2 || (rest[1] | 0x20) != 'x' || ((rest[0] | 0x20) != 'r' && (rest[0] | 0x20) != 't'))
    return Direction::None;
  LineCursor after(rest.substr(2));
  const bool requested = !after.at_gap() && is(rest.substr(0, 4), "txrq");
  if (requested) after = LineCursor(rest.substr(4));
  if (!after.at_gap()) return Direction::None;
  line = after;
  return requested ? Direction::Requested : Direction::OnTheBus;
}

[[gnu::cold]] inline std::optional<Nanoseconds> read_long_time(std::string_view text) {
  std::string decimal(text);
  std::ranges::replace(decimal, ',', '.');
  return parse_time(decimal);
}

/// Seconds, with a decimal point or comma, and the gap after them.
inline std::optional<Nanoseconds> take_time(LineCursor& line) {
  static constexpr std::array<std::uint64_t, 10> unit_of_last_digit{
      1'000'000'000, 100'000'000, 10'000'000, 1'000'000, 100'000, 10'000, 1'000, 100, 10, 1};
  const char* const start = line.rest().data();
  const bool negative = line.take('-');
  std::uint64_t digits = 0;
  const std::size_t whole = line.digits<10>(digits);
  const bool fits = whole < 10 || (whole == 10 && digits < 9'000'000'000);
  if (whole == 0 || (!line.take('.') && !line.take(','))) return std::nullopt;
  const std::size_t decimals = line.digits<10>(digits);
  const char* const end = line.rest().data();
  if (decimals == 0 || !take_gap(line)) return std::nullopt;
  if (!fits || decimals >= unit_of_last_digit.size()) return read_long_time({start, end});
  const auto time = static_cast<Nanoseconds>(digits * unit_of_last_digit[decimals]);
  return negative ? -time : time;
}

} // namespace archec::asc
