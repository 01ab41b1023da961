#include "wire/encoder.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace archec::wire::test {
namespace {

using Encoding = Signal::Encoding;

Value n(std::int64_t number) { return Value::integer(number); }

std::string encoded(const std::vector<sys::Field>& fields, const std::vector<Value>& values, std::size_t size,
                    const sys::System& system = {}) {
  sys::Message message;
  for (const sys::Field& field : fields) message.fields.add(field);
  Encoder encoder(system, message, 0x123, size);
  const Bytes frame = encoder.encode(values);
  std::string hex;
  for (const std::uint8_t byte : std::span(frame.data, frame.size)) hex += fmt::format("{:02x}", byte);
  return hex;
}

std::string alone(const Signal& signal, Value value, std::size_t size) {
  return encoded({{.signals = {signal}}}, {value}, size);
}

TEST_CASE("a signal in either byte order") {
  CHECK(alone({4, 12, false}, n(0xABC), 2) == "c0ab");
  CHECK(alone({3, 12, true}, n(0xABC), 2) == "0abc");
  CHECK(alone({7, 12, true}, n(0xABC), 2) == "abc0");
  CHECK(alone({4, 64, false}, Value::unsigned_integer(0xFEDC'BA98'7654'3211), 9) == "1021436587a9cbed0f");
}

TEST_CASE("signs, scales and floats") {
  CHECK(alone({0, 12, false, Encoding::Signed}, n(-2), 2) == "fe0f");
  CHECK(alone({0, 8, false, Encoding::Unsigned, Scaling(0.1, -4)}, Value::real(-3.7), 1) == "03");
  CHECK(alone({7, 32, true, Encoding::Float}, Value::real(1.5), 4) == "3fc00000");
  CHECK(alone({0, 64, false, Encoding::Float}, Value::real(-2), 8) == "00000000000000c0");
}

TEST_CASE("a value that the bits cannot hold becomes the nearest, and spares its neighbours") {
  CHECK(alone({0, 4}, n(17), 1) == "0f");
  CHECK(alone({0, 4}, n(-1), 1) == "00");
  CHECK(alone({0, 4, false, Encoding::Signed}, n(-9), 1) == "08");
}

TEST_CASE("the scalars of nested lists take the field's signals in order") {
  const std::array inner{n(2), n(3)};
  const std::array outer{n(1), Value::list(inner)};
  CHECK(encoded({{.signals = {{0, 8}, {8, 4}, {12, 4}}}}, {Value::list(outer)}, 2) == "0132");
}

TEST_CASE("only the multiplexer's page is written") {
  const auto on = [](int page) { return sys::Multiplexing{sys::FieldId(0), {{n(page), n(page)}}}; };
  const std::vector<sys::Field> fields = {
      {.signals = {{0, 8}}}, {.signals = {{8, 8}}, .when = on(1)}, {.signals = {{8, 8}}, .when = on(2)}};
  CHECK(encoded(fields, {n(1), n(0xAA), n(0x55)}, 2) == "01aa");
  CHECK(encoded(fields, {n(2), n(0xAA), n(0x55)}, 2) == "0255");
  CHECK(encoded(fields, {n(3), n(0xAA), n(0x55)}, 2) == "0300");
}

// These frames were protected by the Python package autosar-e2e 1.0.0.
TEST_CASE("a checksum replaces the value that was given") {
  const auto protect = [](const sys::Checksum& checksum) {
    return encoded({{.signals = {{0, 8}}, .checksum = checksum},
                    {.signals = {{8, 4}}, .counter = Range{n(0), n(15)}},
                    {.signals = {{23, 48, true}}}},
                   {n(0xFF), n(5), n(0xDEAD'BEEF'1234)}, 8);
  };
  CHECK(protect({Algorithm::Crc8J1850, {}, {0xABCD}}) == "6905deadbeef1234");
  CHECK(protect({Algorithm::Crc8Autosar, {}, {0, 0, 0, 0, 0, 0x45, 0}}) == "8405deadbeef1234");
}

TEST_CASE("a checksum by the model's function, in a signed field") {
  sys::System system;
  for (int i = 0; i <= 3; ++i) system.types.add({.kind = sys::Type::Kind::Integer, .bits = 64, .is_signed = true});
  const sys::TypeId number = sys::types::integer;
  const sys::TypeId bytes = system.types.add({.kind = sys::Type::Kind::Array, .element = number, .length = 2});
  const auto local = [](std::uint32_t slot, sys::TypeId type) { return sys::Expr{sys::Op::Local, type, slot}; };
  const sys::Expr first{sys::Op::Element, number, 0, {}, {local(2, bytes), {sys::Op::Constant, number, 0, n(0)}}};
  // fn sum(id, length, bytes) { return id - bytes[0] }
  sys::Function sum;
  sum.parameters = 3;
  sum.result = number;
  sum.body.locals = {{"id", number}, {"length", number}, {"bytes", bytes}};
  sum.body.actions = {
      {.kind = sys::Action::Kind::Return, .operands = {{sys::Op::Subtract, number, 0, {}, {local(0, number), first}}}}};
  const sys::Checksum checksum{.function = system.functions.add(sum)};
  CHECK(encoded({{.signals = {{0, 8}}}, {.signals = {{8, 8, false, Encoding::Signed}}, .checksum = checksum}},
                {n(0x33), n(0)}, 2, system) == "33f0");
}

} // namespace
} // namespace archec::wire::test
