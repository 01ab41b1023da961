// Where one scalar lies in a frame, and how its bits become a value.
#pragma once

#include "base/value.hpp"

#include <cstring>
#include <optional>
#include <vector>

namespace archec::wire {

/// A frame's bytes. At least 8 more bytes can be read after them, whatever those hold, so a signal is one or two loads.
struct Bytes {
  const std::uint8_t* data = nullptr;
  std::size_t size = 0;
};

/// value = raw × scale + offset
class Scaling {
public:
  Scaling(double scale, double offset);

  double scale() const { return scale_; }
  double offset() const { return offset_; }
  /// Where both are short decimals, the double nearest to the exact result: 3 × 0.1 is 0.3, as a model would write it.
  double apply(double raw) const { return (raw * multiplier_ + addend_) / divisor_; }
  /// The raw value, not rounded.
  double invert(double value) const { return (value * divisor_ - addend_) / multiplier_; }
  // What those two work with, for code that must give the same bits:
  double multiplier() const { return multiplier_; }
  double addend() const { return addend_; }
  double divisor() const { return divisor_; }

private:
  double scale_;
  double offset_;
  double multiplier_;
  double addend_;
  double divisor_ = 1;
};

struct Signal {
  enum class Encoding : std::uint8_t { Unsigned, Signed, Float };

  /// As in a DBC file: the lowest bit if little-endian, and the highest if big-endian.
  std::uint32_t start = 0;
  std::uint8_t bits = 1; ///< 1 to 64; a float has 32 or 64.
  bool big_endian = false;
  Encoding encoding = Encoding::Unsigned;
  std::optional<Scaling> scaling;
};

/// The one word of a frame that holds a whole-number signal. Reading it takes no branch.
class Window {
public:
  /// Nothing for a float, and for a signal of more than 57 bits, which may take nine bytes.
  static std::optional<Window> of(const Signal& signal);

  /// The frame must hold the signal.
  std::uint64_t word(Bytes frame) const {
    std::uint64_t word = 0;
    std::memcpy(&word, frame.data + first_byte_, sizeof word);
    return word ^ ((word ^ __builtin_bswap64(word)) & swapped_);
  }
  /// As `read_raw` gives it.
  std::int64_t raw(Bytes frame) const {
    return static_cast<std::int64_t>((((word(frame) >> shift_) & mask_) ^ sign_) - sign_);
  }
  bool has_word_of(const Window& other) const { return first_byte_ == other.first_byte_ && swapped_ == other.swapped_; }
  /// A raw value's bits, where they stand in the word.
  std::uint64_t in_place(std::uint64_t raw) const { return (raw & mask_) << shift_; }

private:
  std::uint32_t first_byte_ = 0;
  std::uint8_t shift_ = 0;
  std::uint64_t swapped_ = 0; ///< All ones, or none.
  std::uint64_t mask_ = 0;
  std::uint64_t sign_ = 0;
};

/// How long a frame must be to hold the signal.
std::uint32_t bytes_needed(const Signal& signal);
/// The numbers of the bits that it takes, where bit 0 is the lowest of the first byte.
std::vector<std::uint32_t> bits_taken(const Signal& signal);
/// The start of a signal of that byte order that follows `previous` with no gap. After one of the other byte order that
/// ends inside a byte, it starts in the next byte.
std::uint32_t start_after(const Signal& previous, bool big_endian);

/// The unscaled value. The frame must hold the signal.
Value read_raw(const Signal& signal, Bytes frame);
Value to_value(const Signal& signal, const Value& raw);
/// The nearest raw value, which may be more than the signal's bits can hold.
Value to_raw(const Signal& signal, const Value& value);
/// The raw values that stand for a range of values. Files round their bounds and scales, so a bound that misses a raw
/// value by a thousandth of it, and by less than half a step, is taken to mean it. An f32's bounds are rounded to f32.
Range to_raw(const Signal& signal, const Range& values);

} // namespace archec::wire
