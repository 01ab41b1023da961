// Executors leave out the checks that ranges rule out, so a range that is too narrow would hide a run-time error.
// The evaluator, which knows nothing of ranges, gives the expected values.
#include "program/expressions.hpp"

#include <cmath>
#include <doctest/doctest.h>
#include <fmt/core.h>

namespace archec::prog {
namespace {

using sys::Op;
using Kind = sys::Type::Kind;

constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();

std::vector<Value> integers() {
  std::vector<Value> values;
  for (const std::int64_t n : std::initializer_list<std::int64_t>{least, least + 1, -(1LL << 32), -65, -7, -1, 0, 1, 2,
                                                                  63, 64, 255, 1LL << 32, most})
    values.push_back(Value::integer(n));
  values.push_back(Value::unsigned_integer(std::uint64_t{1} << 63U));
  values.push_back(Value::unsigned_integer(~std::uint64_t{0}));
  return values;
}

std::vector<Value> reals() {
  std::vector<Value> values;
  for (const double x : {-HUGE_VAL, -1e308, -1e39, -2.5, -0.1, 0.0, 1e-300, 0.1, 3.0, 300.7, 1e19, 1e308, HUGE_VAL})
    values.push_back(Value::real(x));
  return values;
}

struct Operand {
  Expr expr;
  std::span<const Value> values; ///< Some that it can have, with both ends.
};

/// One for each range between two of the values, which rise.
std::vector<Operand> operands_over(std::span<const Value> values) {
  std::vector<Operand> operands;
  for (std::size_t low = 0; low < values.size(); ++low) {
    for (std::size_t high = low; high < values.size(); ++high) {
      const Expr expr{.kind = Expr::Kind::Local,
                      .type = values[0].is_real() ? sys::types::real : sys::types::integer,
                      .range = {values[low], values[high]}};
      if (!may_be_large(expr) || values[low] >= Value::integer(0))
        operands.push_back({expr, values.subspan(low, high - low + 1)});
    }
  }
  return operands;
}

/// Empty if the expression allows for that outcome.
std::string surprise(const Expr& expr, const Value& result, eval::RunError error) {
  if (error != eval::RunError::None && !expr.may_fail) return "an error that was ruled out";
  if (std::isnan(result.as_real()) || expr.range.contains(result)) return {};
  return fmt::format("{} is outside {}..{}", to_text(result), to_text(expr.range.low), to_text(expr.range.high));
}

std::string first_surprise(Op op, const Operand& left, const Operand* right) {
  const Expr expr = operation(op, sys::types::integer,
                              right != nullptr ? std::vector{left.expr, right->expr} : std::vector{left.expr});
  for (const Value& a : left.values) {
    for (const Value& b : right != nullptr ? right->values : left.values.first(1)) {
      eval::RunError error{};
      const Value result = right != nullptr ? eval::apply(op, a, b, error) : eval::apply(op, a, error);
      if (const std::string found = surprise(expr, result, error); !found.empty())
        return fmt::format("operator {} on {} and {}: {}", static_cast<int>(op), to_text(a), to_text(b), found);
    }
  }
  return {};
}

void check_all(std::span<const Value> values, std::initializer_list<Op> unary, std::initializer_list<Op> binary) {
  const std::vector<Operand> operands = operands_over(values);
  for (const Operand& left : operands) {
    for (const Op op : unary) REQUIRE(first_surprise(op, left, nullptr) == "");
    for (const Op op : binary)
      for (const Operand& right : operands) REQUIRE(first_surprise(op, left, &right) == "");
  }
}

TEST_CASE("an operation on integers stays in its range, and fails only where it says that it may") {
  check_all(integers(), {Op::Negate, Op::Complement, Op::Abs, Op::ToReal},
            {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Modulo, Op::Min, Op::Max, Op::BitAnd, Op::BitOr,
             Op::BitXor, Op::ShiftLeft, Op::ShiftRight});
}

TEST_CASE("so does one on reals") {
  check_all(reals(), {Op::Negate, Op::Abs, Op::Sqrt, Op::Round},
            {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Modulo, Op::Min, Op::Max});
}

struct Store {
  Store() {
    for (const Kind kind :
         {Kind::Invalid, Kind::Nothing, Kind::Bool, Kind::Integer, Kind::Real, Kind::Duration, Kind::Text})
      system.types.add({.kind = kind, .bits = 64, .is_signed = true});
    targets = {
        system.types.add({.kind = Kind::Integer, .bits = 8}),
        system.types.add({.kind = Kind::Integer, .bits = 64}),
        system.types.add(
            {.kind = Kind::Integer, .bits = 16, .is_signed = true, .range = {{Value::integer(2), Value::integer(63)}}}),
        system.types.add({.kind = Kind::Real, .bits = 32}),
        system.types.add({.kind = Kind::Real, .bits = 32, .range = {{Value::real(-0.1), Value::real(0.1)}}}),
        system.types.add({.kind = Kind::Real, .bits = 64, .range = {{Value::real(0), Value::real(3)}}})};
  }

  sys::System system;
  std::vector<TypeId> targets;
};

TEST_CASE_FIXTURE(Store, "a store or a cast is left out only where it changes nothing") {
  const Types types(system);
  for (const std::vector<Value>& values : {integers(), reals()}) {
    for (const Operand& operand : operands_over(values)) {
      for (const TypeId type : targets) {
        const Expr stored = fit(types, operand.expr, type);
        const Expr converted = cast(types, operand.expr, type);
        for (const Value& value : operand.values) {
          CAPTURE(to_text(value));
          CAPTURE(type.index());
          eval::RunError error{};
          const Value as_cast = eval::cast(types[type], value, error);
          REQUIRE(surprise(converted, as_cast, error) == "");
          REQUIRE((converted.kind == Expr::Kind::Cast || as_cast == value));
          if (value.is_real() != types.is_real(type)) continue;
          const Value as_stored = eval::store(types[type], value, error);
          REQUIRE(surprise(stored, as_stored, error) == "");
          REQUIRE((stored.kind == Expr::Kind::Fit || as_stored == value));
        }
      }
    }
  }
}

TEST_CASE("ranges are as narrow as plain arithmetic allows") {
  const Expr byte{.kind = Expr::Kind::Local, .range = {Value::integer(0), Value::integer(255)}};
  const auto text = [](const Expr& e) {
    return fmt::format("{}..{}{}", to_text(e.range.low), to_text(e.range.high), e.may_fail ? "!" : "");
  };
  CHECK(text(operation(Op::Multiply, byte, number(120))) == "0..30600");
  CHECK(text(operation(Op::Subtract, byte, byte)) == "-255..255");
  CHECK(text(operation(Op::Modulo, byte, number(16))) == "0..15");
  CHECK(text(operation(Op::ShiftRight, byte, number(4))) == "0..15");
  CHECK(text(operation(Op::Divide, number(100), byte)) == "0..100!");
}

} // namespace
} // namespace archec::prog
