// For decoders of text: reads one line from left to right.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

namespace archec {

/// What is left of a line.
class LineCursor {
public:
  explicit LineCursor(std::string_view line) : at_(line.data()), end_(line.data() + line.size()) {}

  bool at_end() const { return at_ == end_; }
  char peek() const { return at_end() ? '\0' : *at_; }
  std::string_view rest() const { return {at_, end_}; }
  bool at_gap() const { return at_end() || *at_ == ' ' || *at_ == '\t'; }

  bool take(char wanted) {
    if (at_end() || *at_ != wanted) return false;
    ++at_;
    return true;
  }

  bool take(std::string_view wanted) {
    if (!rest().starts_with(wanted)) return false;
    at_ += wanted.size();
    return true;
  }

  void skip_blanks() {
    while (!at_end() && at_gap()) ++at_;
  }

  /// Up to the next blank, and moves past the blanks.
  std::string_view word() {
    const char* start = at_;
    while (!at_gap()) ++at_;
    const std::string_view found(start, at_);
    skip_blanks();
    return found;
  }

  /// Appends the digits in this base to `number`, and says how many there were.
  template <unsigned base>
  std::size_t digits(std::uint64_t& number) {
    const char* at = at_;
    std::uint64_t value = number;
    for (; at != end_ && value_of(*at) < base; ++at) value = value * base + value_of(*at);
    number = value;
    return static_cast<std::size_t>(at - std::exchange(at_, at));
  }

  bool at_hex_digit() const { return value_of(peek()) < 16; }

  bool take_hex_digit() {
    if (!at_hex_digit()) return false;
    ++at_;
    return true;
  }

  /// Reads pairs of hex digits while there is room, and says how many.
  [[gnu::always_inline]] std::size_t hex_bytes(std::span<std::uint8_t> room) {
    // Locals, because a store to a byte could change the members for all the compiler knows.
    const char* at = at_;
    const char* const end = end_;
    std::size_t count = 0;
    for (; end - at >= 16 && room.size() - count >= 8 && read_eight_bytes(at, &room[count]); at += 16) count += 8;
    for (; end - at >= 2 && count < room.size(); at += 2) {
      const unsigned high = value_of(at[0]);
      const unsigned low = value_of(at[1]);
      if ((high | low) >= 16) break;
      room[count++] = static_cast<std::uint8_t>(high * 16 + low);
    }
    at_ = at;
    return count;
  }

private:
  static constexpr std::array<std::uint8_t, 256> digit_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(0xFF);
    for (std::uint8_t i = 0; i < 16; ++i) {
      values[static_cast<unsigned char>("0123456789abcdef"[i])] = i;
      values[static_cast<unsigned char>("0123456789ABCDEF"[i])] = i;
    }
    return values;
  }();

  /// Sixteen hex digits at once, in whatever vector registers the processor has. False if they are not all such.
  static bool read_eight_bytes(const char* text, std::uint8_t* bytes) {
    using Letters [[gnu::vector_size(16)]] = std::uint8_t;
    using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
    using Bytes [[gnu::vector_size(8)]] = std::uint8_t;
    Letters letters;
    std::memcpy(&letters, text, sizeof letters);
    const Letters digits = letters - '0';
    const Letters from_a = (letters | 0x20) - 'a';
    const auto is_hex = std::bit_cast<std::array<std::uint64_t, 2>>((digits < 10) | (from_a < 6));
    if (~(is_hex[0] & is_hex[1]) != 0) return false;
    const auto pairs = std::bit_cast<Pairs>(digits < 10 ? digits : from_a + 10);
    const Pairs joined = std::endian::native == std::endian::little ? pairs << 4 | pairs >> 8 : pairs >> 4 | pairs;
    const Bytes packed = __builtin_convertvector(joined, Bytes);
    std::memcpy(bytes, &packed, sizeof packed);
    return true;
  }

  static unsigned value_of(char digit) { return digit_values[static_cast<unsigned char>(digit)]; }

  const char* at_;
  const char* end_;
};

} // namespace archec
