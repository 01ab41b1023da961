// The language's arithmetic, and the result of each run-time error.
#include "eval/arithmetic.hpp"

#include <cmath>
#include <doctest/doctest.h>

namespace archec::eval {
namespace {

using sys::Op;
using Kind = sys::Type::Kind;

constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();

Value n(std::int64_t number) { return Value::integer(number); }
Value r(double number) { return Value::real(number); }
Value greatest_u64() { return Value::unsigned_integer(~std::uint64_t{0}); }

sys::Type integer(std::uint8_t bits, bool is_signed, std::optional<Range> range = {}) {
  return {.kind = Kind::Integer, .bits = bits, .is_signed = is_signed, .range = range};
}
sys::Type real(std::uint8_t bits, std::optional<Range> range = {}) {
  return {.kind = Kind::Real, .bits = bits, .is_signed = true, .range = range};
}

/// "5", or "0 after a division by zero".
template <class Compute>
std::string outcome(const Compute& compute) {
  RunError error{};
  const std::string result = to_text(compute(error));
  return error == RunError::None ? result : result + " after " + std::string(describe(error));
}
template <class... Operands>
std::string of(Op op, const Operands&... operands) {
  return outcome([&](RunError& error) { return apply(op, operands..., error); });
}
std::string stored(const sys::Type& type, const Value& value) {
  return outcome([&](RunError& error) { return store(type, value, error); });
}
std::string cast_to(const sys::Type& type, const Value& value) {
  return outcome([&](RunError& error) { return cast(type, value, error); });
}

TEST_CASE("division truncates toward zero, and `mod` takes the divisor's sign") {
  CHECK(of(Op::Divide, n(-7), n(2)) == "-3");
  CHECK(of(Op::Divide, n(7), n(-2)) == "-3");
  CHECK(of(Op::Modulo, n(-7), n(3)) == "2");
  CHECK(of(Op::Modulo, n(7), n(-3)) == "-2");
  CHECK(of(Op::Modulo, n(-6), n(3)) == "0");
  CHECK(of(Op::Modulo, n(least), n(-1)) == "0");
  CHECK(of(Op::Modulo, r(-7.5), r(2)) == "0.5");
}

TEST_CASE("64-bit overflow gives the nearest bound") {
  const std::string top = "9223372036854775807 after an overflow";
  const std::string bottom = "-9223372036854775808 after an overflow";
  CHECK(of(Op::Add, n(most), n(1)) == top);
  CHECK(of(Op::Subtract, n(least), n(1)) == bottom);
  CHECK(of(Op::Multiply, n(most), n(-2)) == bottom);
  CHECK(of(Op::Multiply, greatest_u64(), greatest_u64()) == top);
  CHECK(of(Op::Divide, n(least), n(-1)) == top);
  CHECK(of(Op::Negate, n(least)) == top);
  CHECK(of(Op::Abs, n(least)) == top);
  CHECK(of(Op::ShiftLeft, n(1), n(63)) == top);
  CHECK(of(Op::Round, r(1e30)) == top);
  CHECK(of(Op::ShiftLeft, n(-1), n(63)) == "-9223372036854775808");
}

TEST_CASE("the errors that give zero") {
  CHECK(of(Op::Divide, n(1), n(0)) == "0 after a division by zero");
  CHECK(of(Op::Modulo, n(1), n(0)) == "0 after a division by zero");
  CHECK(of(Op::ShiftLeft, n(1), n(64)) == "0 after a shift outside 0..63");
  CHECK(of(Op::ShiftRight, n(1), n(-1)) == "0 after a shift outside 0..63");
  CHECK(of(Op::Round, r(NAN)) == "0 after a NaN made an integer");
  CHECK(cast_to(integer(8, false), r(NAN)) == "0 after a NaN made an integer");
}

TEST_CASE("bits are those of two's complement") {
  CHECK(of(Op::ShiftRight, n(-7), n(1)) == "-4");
  CHECK(of(Op::BitAnd, n(-1), n(0xFF)) == "255");
  CHECK(of(Op::BitOr, n(0b1010), n(0b0110)) == "14");
  CHECK(of(Op::BitXor, n(0b1010), n(0b0110)) == "12");
  CHECK(of(Op::Complement, n(5)) == "-6");
}

TEST_CASE("reals are IEEE doubles") {
  CHECK(of(Op::Add, r(0.1), r(0.2)) == "0.30000000000000004");
  CHECK(of(Op::Divide, r(-1), r(0)) == "-inf");
  CHECK(of(Op::Equal, r(NAN), r(NAN)) == "0");
  CHECK(of(Op::NotEqual, r(NAN), r(NAN)) == "1");
  CHECK(of(Op::GreaterEqual, r(NAN), r(0)) == "0");
  CHECK(of(Op::Max, r(0), r(NAN)) == "nan");
  CHECK(of(Op::Min, r(NAN), r(0)) == "nan");
  CHECK(of(Op::IsFinite, r(INFINITY)) == "0");
}

TEST_CASE("a u64 keeps its full value where it is copied, compared or printed") {
  CHECK(stored(integer(64, false), greatest_u64()) == "18446744073709551615");
  CHECK(of(Op::Greater, greatest_u64(), n(most)) == "1");
  CHECK(of(Op::Equal, greatest_u64(), n(-1)) == "0");
  CHECK(of(Op::Less, greatest_u64(), r(0x1p64)) == "1");
  CHECK(of(Op::Equal, n(most), r(0x1p63)) == "0");
  CHECK(of(Op::ShiftRight, greatest_u64(), n(60)) == "15");
  CHECK(of(Op::Add, greatest_u64(), n(0)) == "9223372036854775807 after an overflow");
}

TEST_CASE("a cast saturates, and takes a real toward zero") {
  CHECK(cast_to(integer(8, false), n(300)) == "255");
  CHECK(cast_to(integer(8, false), n(-1)) == "0");
  CHECK(cast_to(integer(8, true), r(-2.9)) == "-2");
  CHECK(cast_to(integer(8, true), r(-INFINITY)) == "-128");
  CHECK(cast_to(integer(64, false), r(1e19)) == "10000000000000000000");
  CHECK(cast_to(integer(64, false), r(0x1p64)) == "18446744073709551615");
  CHECK(cast_to(integer(64, true), greatest_u64()) == "9223372036854775807");
  CHECK(cast_to(integer(16, false, Range{n(0), n(12000)}), n(20000)) == "12000");
  CHECK(cast_to({.kind = Kind::Bool, .bits = 1}, n(-2)) == "1");
}

TEST_CASE("a store outside the type or its range gives the nearest bound") {
  CHECK(stored(integer(8, false), n(255)) == "255");
  CHECK(stored(integer(8, false), n(256)) == "255 after an overflow");
  CHECK(stored(integer(2, true), n(-3)) == "-2 after an overflow");
  CHECK(stored(integer(8, false, Range{n(1), n(5)}), n(0)) == "1 after an overflow");
  CHECK(stored(integer(8, false, Range{n(0), n(300)}), n(280)) == "255 after an overflow");
  CHECK(stored(real(64, Range{r(0), r(1)}), r(INFINITY)) == "1 after an overflow");
  CHECK(stored(real(64), r(INFINITY)) == "inf");
}

TEST_CASE("a store to an f32 rounds, which is no error") {
  CHECK(stored(real(32), r(0.1)) == "0.10000000149011612");
  CHECK(stored(real(32), n(16'777'217)) == "16777216");
  CHECK(stored(real(32), r(1e39)) == "3.4028234663852886e+38 after an overflow");
  CHECK(stored(real(32, Range{r(0), r(0.1)}), r(0.10000000149011612)) == "0.10000000149011612");
  CHECK(stored(real(32, Range{r(0), r(0.1)}), r(0.1001)) == "0.10000000149011612 after an overflow");
}

TEST_CASE("an unknown operand gives an unknown result, and no error") {
  CHECK(of(Op::Divide, Value(), n(0)) == "unknown");
  CHECK(of(Op::Not, Value()) == "unknown");
  CHECK(stored(integer(8, false), Value()) == "unknown");
  const std::array items{n(1), Value()};
  CHECK(of(Op::Equal, Value::list(items), Value::list(items)) == "unknown");
}

} // namespace
} // namespace archec::eval
