// The words that ASC lines are made of.
#pragma once

#include <archec/cursor.hpp>
#include <archec/decoder.hpp>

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

/// Moves on by `count` bytes, which are known to be there.
[[gnu::always_inline]] inline void advance(LineCursor& line, std::size_t count) {
  std::string_view rest = line.rest();
  rest.remove_prefix(count);
  line = LineCursor(rest);
}

/// The first eight bytes of `text`, which has as many, with the first as the lowest.
inline std::uint64_t eight_bytes(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text.data(), sizeof bytes);
  return bytes;
}

constexpr std::uint64_t in_each_byte(std::uint8_t value) { return 0x0101'0101'0101'0101U * value; }

/// Moves to the next word, if one has ended here. Columns are padded with runs of spaces, so it takes eight at once.
[[gnu::always_inline]] inline bool take_gap(LineCursor& line) {
  if (!line.take(' ') && !line.at_gap()) return false;
  if (line.peek() > ' ') return true;
  while (line.rest().size() >= 8) {
    const std::uint64_t others = eight_bytes(line.rest()) ^ in_each_byte(' ');
    advance(line, others == 0 ? 8 : static_cast<unsigned>(std::countr_zero(others)) / 8);
    if (others != 0) break;
  }
  if (line.peek() <= ' ') [[unlikely]]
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
  LineCursor after = line;
  advance(after, 2);
  const bool requested = !after.at_gap();
  if (requested) [[unlikely]] {
    if (!is(rest.substr(0, 4), "txrq")) return Direction::None;
    advance(after, 2);
    if (!after.at_gap()) return Direction::None;
  }
  line = after;
  return requested ? Direction::Requested : Direction::OnTheBus;
}

[[gnu::cold]] inline Nanoseconds read_long_time(std::string_view text) {
  std::string decimal(text);
  std::ranges::replace(decimal, ',', '.');
  return parse_time(decimal).value_or(no_time);
}

/// Takes up to eight decimals of a second at once, and gives them in nanoseconds.
[[gnu::always_inline]] inline std::uint64_t take_decimals(LineCursor& line) {
  std::uint64_t digits = 0;
  if (line.rest().size() >= 8)
    digits = eight_bytes(line.rest());
  else
    for (std::size_t i = 0; i < line.rest().size(); ++i)
      digits |= std::uint64_t{static_cast<unsigned char>(line.rest()[i])} << (8 * i);
  digits ^= in_each_byte('0');
  const std::uint64_t others = (digits | (digits + in_each_byte(6))) & in_each_byte(0xF0);
  const unsigned count = static_cast<unsigned>(std::countr_zero(others)) / 8;
  advance(line, count);
  if (count < 8) digits &= (std::uint64_t{1} << (8 * count)) - 1;
  // Neighbours are joined: digits to pairs, pairs to fours, and fours to the whole.
  digits = (digits * 10 + (digits >> 8)) & 0x00FF'00FF'00FF'00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000'FFFF'0000'FFFF;
  return ((digits * 10'000 + (digits >> 32)) & 0xFFFF'FFFF) * 10;
}

/// Seconds, with a decimal point or comma, and the gap after them; or else `no_time`.
[[gnu::always_inline]] inline Nanoseconds take_time(LineCursor& line) {
  const char* const start = line.rest().data();
  const bool negative = line.take('-');
  std::uint64_t seconds = 0;
  const std::size_t whole = line.digits<10>(seconds);
  if (whole == 0 || (!line.take('.') && !line.take(',')) || !is_digit(line.peek())) return no_time;
  const std::uint64_t fraction = take_decimals(line);
  std::uint64_t ninth = 0;
  const std::size_t further = line.peek() == ' ' ? 0 : line.digits<10>(ninth);
  const char* const end = line.rest().data();
  if (!take_gap(line)) return no_time;
  if (whole > 10 || seconds > 9'000'000'000 || further > 1) return read_long_time({start, end});
  const auto time = static_cast<Nanoseconds>(seconds * one_second + fraction + ninth);
  return negative ? -time : time;
}

} // namespace archec::asc
