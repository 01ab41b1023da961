#include "wire/field.hpp"

#include "frame.hpp"

#include <doctest/doctest.h>

namespace archec::wire::test {
namespace {

Range between(int low, int high) { return {Value::integer(low), Value::integer(high)}; }

TEST_CASE("a field under nested multiplexers") {
  sys::Message message;
  const sys::FieldId outer = message.fields.add({.signals = {{0, 8}}});
  const sys::FieldId inner = message.fields.add({.signals = {{8, 8}}, .when = {{outer, {between(1, 1)}}}});
  const sys::FieldId leaf =
      message.fields.add({.signals = {{16, 8}}, .when = {{inner, {between(2, 3), between(7, 7)}}}});
  const auto in = [&](std::string_view hex) { return presence(message, message.fields[leaf], Frame(hex).bytes()); };

  CHECK(in("010300") == Presence::Present);
  CHECK(in("010700") == Presence::Present);
  CHECK(in("010400") == Presence::OtherPage);
  CHECK(in("020300") == Presence::OtherPage);
  CHECK(in("0104") == Presence::OtherPage);
  CHECK(in("02") == Presence::OtherPage);
  CHECK(in("0103") == Presence::CutOff);
  CHECK(in("01") == Presence::CutOff);
  CHECK(in("") == Presence::CutOff);
}

TEST_CASE("invalid raw values") {
  const sys::Field field{.invalid = {between(254, 255)}};
  CHECK(is_invalid(field, Value::integer(254)));
  CHECK_FALSE(is_invalid(field, Value::integer(253)));
}

TEST_CASE("an array of structs that hold arrays") {
  using Kind = sys::Type::Kind;
  sys::Table<sys::Type> types;
  const sys::TypeId byte = types.add({.kind = Kind::Integer, .bits = 8});
  const sys::TypeId pair = types.add({.kind = Kind::Array, .element = byte, .length = 2});
  const sys::TypeId record = types.add({.kind = Kind::Struct, .members = {{"a", byte}, {"b", pair}}});
  sys::Field field{.type = types.add({.kind = Kind::Array, .element = record, .length = 2})};
  for (std::uint32_t i = 0; i < 6; ++i) field.signals.push_back({i * 8, 8});
  field.signals.back().scaling = Scaling(0.25, 0);

  std::vector<Value> storage;
  CHECK(to_text(read_field(types, field, Frame("010203040506").bytes(), storage)) == "[[1, [2, 3]], [4, [5, 1.5]]]");
}

} // namespace
} // namespace archec::wire::test
