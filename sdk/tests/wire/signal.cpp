#include "frame.hpp"

#include <charconv>
#include <cmath>
#include <doctest/doctest.h>
#include <fmt/core.h>

namespace archec::wire::test {
namespace {

using Encoding = Signal::Encoding;

/// The signal's bits from the highest to the lowest, by the walk that descriptions of the DBC format draw.
std::vector<std::uint32_t> walk(const Signal& signal) {
  std::vector<std::uint32_t> bits;
  std::uint32_t bit = signal.big_endian ? signal.start : signal.start + signal.bits - 1;
  for (int i = 0; i < signal.bits; ++i) {
    bits.push_back(bit);
    bit = signal.big_endian && bit % 8 == 0 ? bit + 15 : bit - 1;
  }
  return bits;
}

void check_against_walk(Signal signal, Bytes frame) {
  std::vector<std::uint32_t> bits = walk(signal);
  const auto bit_at = [&](std::uint32_t bit) { return (std::uint64_t{frame.data[bit / 8]} >> (bit % 8)) & 1U; };
  std::uint64_t plain = 0;
  std::uint64_t extended = 0 - bit_at(bits.front());
  for (const std::uint32_t bit : bits) {
    plain = plain << 1U | bit_at(bit);
    extended = extended << 1U | bit_at(bit);
  }
  CHECK(read_raw(signal, frame) == Value::unsigned_integer(plain));
  signal.encoding = Encoding::Signed;
  CHECK(read_raw(signal, frame) == Value::integer(static_cast<std::int64_t>(extended)));

  std::vector<std::uint32_t> taken = bits_taken(signal);
  std::ranges::sort(taken);
  std::ranges::sort(bits);
  CHECK(taken == bits);
  CHECK(bytes_needed(signal) == bits.back() / 8 + 1);
}

std::string raw_range(const Signal& signal, double low, double high) {
  const Range raw = to_raw(signal, Range{Value::real(low), Value::real(high)});
  return to_text(raw.low) + ".." + to_text(raw.high);
}

Signal scaled(double scale, double offset) { return {.bits = 16, .scaling = Scaling(scale, offset)}; }

TEST_CASE("every width at every start reads as a bit-by-bit walk does") {
  const Frame frame("d3a7f1195c8e62b04f9dea37");
  for (const bool big_endian : {false, true})
    for (std::uint32_t start = 0; start < 24; ++start)
      for (std::uint8_t bits = 1; bits <= 64; ++bits) check_against_walk({start, bits, big_endian}, frame.bytes());
}

TEST_CASE("floats in both byte orders") {
  CHECK(read_raw({0, 32, false, Encoding::Float}, Frame("0000c0bf").bytes()) == Value::real(-1.5));
  CHECK(read_raw({3, 32, true, Encoding::Float}, Frame("0bfc000000").bytes()) == Value::real(-1.5));
  CHECK(read_raw({7, 64, true, Encoding::Float}, Frame("3fb999999999999a").bytes()) == Value::real(0.1));
  CHECK(std::isnan(read_raw({0, 32, false, Encoding::Float}, Frame("ffffffff").bytes()).as_real()));
}

TEST_CASE("a signal follows another with no gap") {
  CHECK(start_after({4, 6, false}, false) == 10);
  CHECK(start_after({7, 12, true}, true) == 11);
  CHECK(start_after({7, 16, true}, true) == 23);
  CHECK(start_after({0, 8, false}, true) == 15);
  CHECK(start_after({0, 9, false}, true) == 23);
  CHECK(start_after({7, 8, true}, false) == 8);
  CHECK(start_after({7, 12, true}, false) == 16);
}

TEST_CASE("a short decimal scale gives the double that the decimal result reads as") {
  const Scaling scaling(0.01, -40.5);
  int wrong = 0;
  for (int raw = 0; raw < 65536; ++raw) {
    const std::string decimal = fmt::format("{}e-2", raw - 4050);
    double expected = 0;
    std::from_chars(decimal.data(), decimal.data() + decimal.size(), expected);
    if (scaling.apply(raw) != expected || std::round(scaling.invert(expected)) != raw) ++wrong;
  }
  CHECK(wrong == 0);
  CHECK(Scaling(0.1, 0).apply(3) == 0.3);
  CHECK(Scaling(0.000030517578125, 0).apply(4294967295.0) == 4294967295.0 / 32768);
  CHECK(Scaling(1e-20, 1e30).apply(3) == 1e30);
  CHECK(Scaling(1.0 / 3, 0).apply(3) == 1);
}

TEST_CASE("a value's nearest raw value") {
  CHECK(to_raw(scaled(0.01, 0), Value::real(655.35)) == Value::integer(65535));
  CHECK(to_raw(scaled(0.5, -40), Value::integer(-41)) == Value::integer(-2));
  CHECK(to_raw(Signal{.bits = 64}, Value::unsigned_integer(~0ULL - 1)) == Value::unsigned_integer(~0ULL - 1));
  CHECK(to_raw(scaled(0.5, 0), Value::real(1e30)) == Value::real(2e30));
}

TEST_CASE("a range's raw values") {
  CHECK(raw_range(scaled(0.1, 0), 0.3, 0.7) == "3..7");
  CHECK(raw_range(scaled(0.392157, 0), 0, 100) == "0..255");
  CHECK(raw_range(scaled(10, 0), 14, 26) == "2..2");
  CHECK(raw_range(scaled(2, 0), 0, 10001) == "0..5000");
  CHECK(raw_range(scaled(-0.5, 10), 0, 8) == "4..20");
  CHECK(raw_range({.bits = 64}, 0, 1.84467440737096e19) == "0..1.84467440737096e+19");

  const Signal f32{0, 32, false, Encoding::Float};
  const Range raw = to_raw(f32, Range{Value::real(-1e39), Value::real(0.1)});
  CHECK(raw.contains(Value::real(0.1F)));
  CHECK_FALSE(raw.contains(Value::real(std::nextafter(0.1F, 1.0F))));
  CHECK_FALSE(raw.contains(Value::real(-HUGE_VAL)));
}

} // namespace
} // namespace archec::wire::test
