// The long stretches of a line, sixteen characters at once.
#pragma once

#include "words.hpp"

namespace archec::asc {

using Sixteen [[gnu::vector_size(16)]] = std::uint8_t;

inline Sixteen sixteen_at(const char* text) {
  Sixteen characters;
  std::memcpy(&characters, text, sizeof characters);
  return characters;
}

/// For the result of comparing two Sixteens.
template <class Answers>
bool is_any(Answers answers) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(answers);
  return (halves[0] | halves[1]) != 0;
}

/// Whether `text` has a byte below `0` that is no space: a time's point or comma, a control byte, or the like.
inline bool has_marks(std::string_view text) {
  if (text.size() < sizeof(Sixteen))
    return std::ranges::any_of(text, [](unsigned char c) { return c < '0' && c != ' '; });
  const auto marks_at = [&](std::size_t at) {
    const Sixteen characters = sixteen_at(text.data() + at);
    return (characters < '0') & (characters != ' ');
  };
  const std::size_t last = text.size() - sizeof(Sixteen);
  auto marks = marks_at(last);
  for (std::size_t at = 0; at < last; at += sizeof(Sixteen)) marks |= marks_at(at);
  return is_any(marks);
}

/// Takes eight words that are each a space and two hex digits, or else nothing.
inline bool take_eight_bytes(LineCursor& line, std::uint8_t* bytes) {
  constexpr std::size_t width = 24;
  constexpr std::uint8_t yes = 0xFF;
  constexpr Sixteen first_spaces{yes, 0, 0, yes, 0, 0, yes, 0, 0, yes, 0, 0, yes, 0, 0, yes};
  constexpr Sixteen last_spaces{0, yes, 0, 0, yes, 0, 0, yes, 0, 0, yes, 0, 0, yes, 0, 0};
  if (line.rest().size() < width) return false;
  Sixteen wrong{};
  const auto values_at = [&](std::size_t at, Sixteen spaces) {
    const Sixteen characters = sixteen_at(line.rest().data() + at);
    const auto digits = std::bit_cast<Sixteen>(Sixteen(characters - '0') < 10);
    const auto letters = std::bit_cast<Sixteen>(Sixteen((characters | 0x20) - 'a') < 6);
    wrong |= ~((spaces & std::bit_cast<Sixteen>(characters == ' ')) | (~spaces & (digits | letters)));
    return std::bit_cast<std::array<std::uint64_t, 2>>(Sixteen((characters & 0x0F) + (letters & 9)));
  };
  const auto [first, middle] = values_at(0, first_spaces);
  const std::uint64_t last = values_at(8, last_spaces)[1];
  LineCursor after = line;
  advance(after, width);
  if (is_any(wrong) || !after.at_gap()) return false;
  line = after;

  // Each high digit takes in the low one after it, and then every third byte is picked.
  const std::uint64_t a = (first << 4) | (first >> 8) | (middle << 56);
  const std::uint64_t b = (middle << 4) | (middle >> 8);
  const std::uint64_t c = (last << 4) | (last >> 8);
  const std::uint64_t picked = ((a >> 8) & 0xFF) | ((a >> 24) & 0xFF00) | ((a >> 40) & 0xFF'0000) |
                               ((b << 8) & 0xFF00'0000) | ((b >> 8) & 0xFF'0000'0000) | ((c & 0xFF) << 40) |
                               ((c & 0xFF00'0000) << 24) | ((c >> 48) << 56);
  std::memcpy(bytes, &picked, sizeof picked);
  return true;
}

} // namespace archec::asc
