#include "wire/signal.hpp"

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cmath>
#include <numeric>

namespace archec::wire {
namespace {

/// Turns a bit's number into its rank when each byte is read from its highest bit, and back.
/// By rank, a big-endian signal is one unbroken run.
std::uint32_t mirrored(std::uint32_t bit) { return bit ^ 7U; }

/// One past the signal's last bit, counted in its own byte order.
std::uint64_t end_of(const Signal& signal) {
  return std::uint64_t{signal.big_endian ? mirrored(signal.start) : signal.start} + signal.bits;
}

/// The signal's bits, in the highest bits of a word.
std::uint64_t load_high(const Signal& signal, Bytes frame) {
  const std::uint8_t* first = frame.data + signal.start / 8;
  if (signal.big_endian) {
    const unsigned skipped = mirrored(signal.start) % 8;
    const std::uint64_t word = boost::endian::load_big_u64(first) << skipped;
    return skipped + signal.bits > 64 ? word | std::uint64_t{first[8]} >> (8 - skipped) : word;
  }
  const unsigned skipped = signal.start % 8;
  std::uint64_t word = boost::endian::load_little_u64(first) >> skipped;
  if (skipped + signal.bits > 64) word |= std::uint64_t{first[8]} << (64 - skipped);
  return word << (64 - signal.bits);
}

/// A whole number as an integer, or as a real where no integer is that large.
Value whole(double number) { return number >= -0x1p63 && number < 0x1p64 ? Value::whole(number) : Value::real(number); }

double unscaled(const Signal& signal, const Value& value) {
  return signal.scaling ? signal.scaling->invert(value.as_real()) : value.as_real();
}

enum class End : std::uint8_t { Low, High };

Value raw_bound(const Signal& signal, const Value& bound, End end) {
  if (signal.encoding == Signal::Encoding::Float || (!signal.scaling && !bound.is_real())) return to_raw(signal, bound);
  const double exact = unscaled(signal, bound);
  const double nearest = std::round(exact);
  const double miss = std::abs(exact - nearest);
  if (miss < 0.5 && miss <= std::max(std::abs(nearest), 1.0) / 1000) return whole(nearest);
  return whole(end == End::Low ? std::ceil(exact) : std::floor(exact));
}

} // namespace

Scaling::Scaling(double scale, double offset) : scale_(scale), offset_(offset), multiplier_(scale), addend_(offset) {
  // Whole numbers up to here are exact in a double, which leaves the division as the only rounding.
  constexpr std::int64_t exact = 1'000'000'000'000'000;
  for (std::int64_t power = 1; power <= exact; power *= 10) {
    const auto divisor = static_cast<double>(power);
    const double multiplier = std::round(scale * divisor);
    const double addend = std::round(offset * divisor);
    if (std::max(std::abs(multiplier), std::abs(addend)) > static_cast<double>(exact)) return;
    if (multiplier / divisor != scale || addend / divisor != offset) continue;
    const auto common = static_cast<double>(
        std::gcd(std::gcd(static_cast<std::int64_t>(multiplier), static_cast<std::int64_t>(addend)), power));
    multiplier_ = multiplier / common;
    addend_ = addend / common;
    divisor_ = divisor / common;
    return;
  }
}

std::optional<Window> Window::of(const Signal& signal) {
  if (signal.encoding == Signal::Encoding::Float || signal.bits > 57) return std::nullopt;
  Window window;
  // Signals share a word where they can.
  const std::uint32_t aligned = signal.start / 64 * 8;
  window.first_byte_ = bytes_needed(signal) <= aligned + 8 ? aligned : signal.start / 8;
  const std::uint32_t skipped = (signal.big_endian ? mirrored(signal.start) : signal.start) - 8 * window.first_byte_;
  window.shift_ = static_cast<std::uint8_t>(signal.big_endian ? 64 - skipped - signal.bits : skipped);
  window.swapped_ = signal.big_endian != (std::endian::native == std::endian::big) ? ~std::uint64_t{0} : 0;
  window.mask_ = (std::uint64_t{1} << signal.bits) - 1;
  window.sign_ = signal.encoding == Signal::Encoding::Signed ? std::uint64_t{1} << (signal.bits - 1U) : 0;
  return window;
}

std::uint32_t bytes_needed(const Signal& signal) { return static_cast<std::uint32_t>((end_of(signal) + 7) / 8); }

std::vector<std::uint32_t> bits_taken(const Signal& signal) {
  std::vector<std::uint32_t> taken;
  taken.reserve(signal.bits);
  for (std::uint32_t i = 0; i < signal.bits; ++i)
    taken.push_back(signal.big_endian ? mirrored(mirrored(signal.start) + i) : signal.start + i);
  return taken;
}

std::uint32_t start_after(const Signal& previous, bool big_endian) {
  const std::uint32_t next =
      previous.big_endian == big_endian ? static_cast<std::uint32_t>(end_of(previous)) : bytes_needed(previous) * 8;
  return big_endian ? mirrored(next) : next;
}

Value read_raw(const Signal& signal, Bytes frame) {
  const std::uint64_t high = load_high(signal, frame);
  const unsigned spare = 64U - signal.bits;
  if (signal.encoding == Signal::Encoding::Unsigned) return Value::unsigned_integer(high >> spare);
  if (signal.encoding == Signal::Encoding::Signed) return Value::integer(static_cast<std::int64_t>(high) >> spare);
  if (signal.bits == 32) return Value::real(std::bit_cast<float>(static_cast<std::uint32_t>(high >> 32U)));
  return Value::real(std::bit_cast<double>(high));
}

Value to_value(const Signal& signal, const Value& raw) {
  return signal.scaling ? Value::real(signal.scaling->apply(raw.as_real())) : raw;
}

Value to_raw(const Signal& signal, const Value& value) {
  if (!value.known()) return value;
  if (signal.encoding != Signal::Encoding::Float)
    return signal.scaling || value.is_real() ? whole(std::round(unscaled(signal, value))) : value;
  const double exact = unscaled(signal, value);
  constexpr double beyond_f32 = 0x1.ffffffp127; // From here on, a number rounds to infinity.
  return Value::real(signal.bits == 32 && std::abs(exact) < beyond_f32 ? static_cast<float>(exact) : exact);
}

Range to_raw(const Signal& signal, const Range& values) {
  const bool reversed = signal.scaling && signal.scaling->scale() < 0;
  return {raw_bound(signal, reversed ? values.high : values.low, End::Low),
          raw_bound(signal, reversed ? values.low : values.high, End::High)};
}

} // namespace archec::wire
