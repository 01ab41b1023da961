// The evaluator, on functions and conditions written in Arche.
#include "elaborated.hpp"
#include "eval/evaluator.hpp"

namespace archec::arche {
namespace {

std::string outcome(eval::Evaluator& evaluator, const Value& value) {
  const eval::RunError error = evaluator.take_error();
  return to_text(value) + (error == eval::RunError::None ? "" : " after " + std::string(describe(error)));
}

/// What `f` gives.
std::string result_of(const std::string& functions, std::vector<Value> arguments = {}) {
  const Sound model(functions);
  eval::Evaluator evaluator(*model.system);
  return outcome(evaluator, evaluator.call(model.system->functions[model.system->functions.find("f")], arguments));
}

TEST_CASE("CRCs of \"123456789\" give their published check values") {
  const std::string digits = "const DIGITS: u8[9] = [0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0x38, 0x39]\n";
  CHECK(result_of(digits + R"(
    fn j1850(bytes: u8[9]) -> u8 {
      let crc = 0xFF
      for i in 0..len(bytes) - 1 {
        crc = crc ^ bytes[i]
        for bit in 0..7 { crc = (crc & 0x80 != 0 ? crc << 1 ^ 0x1D : crc << 1) & 0xFF }
      }
      return crc ^ 0xFF
    }
    fn f() -> u8 { return j1850(DIGITS) })") == std::to_string(0x4B));
  CHECK(result_of(digits + R"(
    fn table() -> u32[256] {
      let all: u32[256] = ZEROS.all
      for i in 0..255 {
        let c = i
        for bit in 0..7 { if c & 1 == 1 { c = 0xEDB88320 ^ c >> 1 } else { c = c >> 1 } }
        all[i] = c
      }
      return all
    }
    struct Table { all: u32[256] }
    const ZEROS = Table()
    const TABLE = table()
    fn f() -> u32 {
      let crc = 0xFFFFFFFF
      for i in 0..8 { crc = TABLE[(crc ^ DIGITS[i]) & 0xFF] ^ crc >> 8 }
      return ~crc & 0xFFFFFFFF
    })") == std::to_string(0xCBF43926));
}

TEST_CASE("an index outside its array gives the nearest") {
  const std::string reads = "fn f(i: i8) -> u8 { return [10, 20, 30][i] }";
  CHECK(result_of(reads, {Value::integer(-1)}) == "10 after an index outside its array");
  CHECK(result_of(reads, {Value::integer(3)}) == "30 after an index outside its array");
  CHECK(result_of("fn f(i: i8) -> u8[2] { let a = [1, 2]; a[i] = 9; return a }", {Value::integer(5)}) ==
        "[1, 9] after an index outside its array");
}

TEST_CASE("a function goes on after an error") {
  CHECK(result_of("fn f() -> u8 { assert 1 > 2; return 7 }") == "7 after a failed `assert`");
  CHECK(result_of("fn f(n: u8) -> i64 { let x: u8 in 0..9 = n; return x }", {Value::integer(50)}) ==
        "9 after an overflow");
  CHECK(result_of("fn f(n: u8) -> u8 { return n + 1 }", {Value::integer(255)}) == "255 after an overflow");
  CHECK(result_of("fn f(n: u8) -> bool { return n == 0 or 1 / n > 0 }", {Value::integer(0)}) == "1");
}

TEST_CASE("arrays and structs are values") {
  CHECK(result_of(R"(
    struct Box { grid: u8[2][2]; weight: f32 }
    fn spoil(box: Box) -> u8 { box.grid[0][0] = 99; return box.grid[0][0] }
    fn f() -> Box[2] {
      let a = Box(weight = 0.1)
      let b = a
      b.grid[1][0] = spoil(a)
      return [a, b]
    })") == "[[[[0, 0], [0, 0]], 0.10000000149011612], [[[0, 0], [99, 0]], 0.10000000149011612]]");
}

TEST_CASE("durations meet numbers that count time") {
  CHECK(result_of("fn f(t: u16 unit \"ms\") -> duration { return t + 1.5s }", {Value::integer(20)}) == "1520000000");
  CHECK(result_of("fn f(t: f64 unit \"s\") -> u32 unit \"ms\" { return t }", {Value::real(0.25)}) == "250");
  CHECK(result_of("fn f(metres: u8) -> f64 { return metres / 500ms }", {Value::integer(3)}) == "6");
  CHECK(result_of("fn f() -> f64 { return 30ms / 20ms }") == "1.5");
}

TEST_CASE("a function that would run too long gives no value") {
  CHECK(result_of("fn f() -> u8 { for i in 0..0x7FFFFFFFFFFFFFFF { }; return 1 }") ==
        "unknown after a function that takes too many steps");
}

TEST_CASE("unknowns follow Kleene's logic") {
  const auto with_unknown_a = [](const std::string& condition, bool b) {
    const Sound model("message M { a: bool; b: bool }\nproperty R: " + condition);
    std::vector<Value> observed;
    observed.reserve(model.system->observables.size());
    for (const sys::Observable& what : model.system->observables)
      observed.push_back(what.field == sys::FieldId(1) ? Value::boolean(b) : Value());
    eval::Evaluator evaluator(*model.system, observed);
    return outcome(evaluator, evaluator.evaluate(model.system->checks[0].properties[0].claim.expr));
  };
  CHECK(with_unknown_a("M.a and M.b", false) == "0");
  CHECK(with_unknown_a("M.a and M.b", true) == "unknown");
  CHECK(with_unknown_a("M.a or M.b", true) == "1");
  CHECK(with_unknown_a("M.b or M.a", false) == "unknown");
  CHECK(with_unknown_a("any x in [M.a, M.b]: x", true) == "1");
  CHECK(with_unknown_a("all x in [M.a, M.b]: x", true) == "unknown");
  CHECK(with_unknown_a("M.a ? M.b : not M.b", true) == "unknown");
}

} // namespace
} // namespace archec::arche
