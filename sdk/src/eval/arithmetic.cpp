#include "eval/arithmetic.hpp"

#include <array>
#include <cmath>

namespace archec::eval {
namespace {

using sys::Op;
using Wide = __int128;

Wide widen(const Value& integer) {
  return integer.kind() == Value::Kind::Large ? Wide{integer.as_bits()} : Wide{integer.as_integer()};
}

Value saturate(Wide exact, RunError& error) {
  using Limits = std::numeric_limits<std::int64_t>;
  const Wide nearest = std::clamp(exact, Wide{Limits::min()}, Wide{Limits::max()});
  if (nearest != exact) error = RunError::Overflow;
  return Value::integer(static_cast<std::int64_t>(nearest));
}

Value zero_because(RunError cause, RunError& error) {
  error = cause;
  return Value::integer(0);
}

Value divide(Op op, Wide a, Wide b, RunError& error) {
  if (b == 0) return zero_because(RunError::DivisionByZero, error);
  if (op == Op::Divide) return saturate(a / b, error);
  const Wide rest = a % b;
  return saturate(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest, error);
}

Value shift(Op op, Wide a, Wide by, RunError& error) {
  if (by < 0 || by > 63) return zero_because(RunError::Shift, error);
  return saturate(op == Op::ShiftLeft ? a * (Wide{1} << by) : a >> by, error);
}

Value multiply(Wide a, Wide b, RunError& error) {
  Wide product = 0;
  // Only two large u64 values overflow 128 bits, and their product is positive.
  return saturate(__builtin_mul_overflow(a, b, &product) ? a : product, error);
}

Value on_integers(Op op, Wide a, Wide b, RunError& error) {
  switch (op) {
  case Op::Add: return saturate(a + b, error);
  case Op::Subtract: return saturate(a - b, error);
  case Op::Multiply: return multiply(a, b, error);
  case Op::Divide:
  case Op::Modulo: return divide(op, a, b, error);
  case Op::BitAnd: return saturate(a & b, error);
  case Op::BitOr: return saturate(a | b, error);
  case Op::BitXor: return saturate(a ^ b, error);
  default: return shift(op, a, b, error);
  }
}

double on_reals(Op op, double a, double b) {
  switch (op) {
  case Op::Add: return a + b;
  case Op::Subtract: return a - b;
  case Op::Multiply: return a * b;
  case Op::Divide: return a / b;
  default: {
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  }
  }
}

/// A NaN wins, so that `max(x, 0) < 5` does not hide one.
Value pick(const Value& a, const Value& b, bool first_wins) { return first_wins || std::isnan(a.as_real()) ? a : b; }

bool has_unknown(const Value& value) {
  return value.kind() == Value::Kind::List ? std::ranges::any_of(value.as_list(), has_unknown) : !value.known();
}

Value clamp(const Value& value, const Range& range) {
  if (value < range.low) return range.low;
  return value > range.high ? range.high : value;
}

Value nearest_integer(double real, RunError& error) {
  if (std::isnan(real)) return zero_because(RunError::NotANumber, error);
  return saturate(static_cast<Wide>(std::clamp(std::round(real), -0x1p64, 0x1p64)), error);
}

/// The nearest `f32`. A finite value stays finite.
Value single(const Value& value) {
  constexpr double most = std::numeric_limits<float>::max();
  const double real = value.as_real();
  return Value::real(std::isfinite(real) ? static_cast<float>(std::clamp(real, -most, most)) : real);
}

/// As the type's bits hold it, whatever its range.
Value as_bits_hold(const sys::Type& type, const Value& value, RunError& error) {
  if (type.kind == sys::Type::Kind::Real) return type.bits == 32 ? single(value) : Value::real(value.as_real());
  if (std::isnan(value.as_real())) return zero_because(RunError::NotANumber, error);
  const Value inside = clamp(value, limits_of(type));
  return inside.is_real() ? Value::whole(inside.as_real()) : inside;
}

} // namespace

std::string_view describe(RunError error) {
  constexpr std::array texts{"no error",
                             "an overflow",
                             "a division by zero",
                             "a NaN made an integer",
                             "a shift outside 0..63",
                             "an index outside its array",
                             "a failed `assert`",
                             "a function that takes too many steps"};
  return texts.at(static_cast<std::size_t>(error));
}

Value apply(Op op, const Value& operand, RunError& error) {
  if (!operand.known()) return {};
  switch (op) {
  case Op::Not: return Value::boolean(operand.is_false());
  case Op::ToReal: return Value::real(operand.as_real());
  case Op::Round: return nearest_integer(operand.as_real(), error);
  case Op::Negate: return operand.is_real() ? Value::real(-operand.as_real()) : saturate(-widen(operand), error);
  case Op::Complement: return saturate(~widen(operand), error);
  case Op::Abs:
    if (operand.is_real()) return Value::real(std::abs(operand.as_real()));
    return operand < Value::integer(0) ? apply(Op::Negate, operand, error) : operand;
  case Op::Sqrt: return Value::real(std::sqrt(operand.as_real()));
  case Op::IsFinite: return Value::boolean(std::isfinite(operand.as_real()));
  default:
    return Value::unsigned_integer(operand.kind() == Value::Kind::Text ? operand.as_text().size()
                                                                       : operand.as_list().size());
  }
}

Value apply(Op op, const Value& left, const Value& right, RunError& error) {
  if (has_unknown(left) || has_unknown(right)) return {};
  if (op >= Op::Equal) return compare(op, left, right);
  if (op == Op::Min) return pick(left, right, left <= right);
  if (op == Op::Max) return pick(left, right, left >= right);
  if (left.is_real() || right.is_real()) return Value::real(on_reals(op, left.as_real(), right.as_real()));
  return on_integers(op, widen(left), widen(right), error);
}

Value cast(const sys::Type& type, const Value& value, RunError& error) {
  if (!value.known()) return {};
  if (type.kind == sys::Type::Kind::Bool) return Value::boolean(value != Value::integer(0));
  return as_bits_hold(type, type.range ? clamp(value, *type.range) : value, error);
}

Value store(const sys::Type& type, const Value& value, RunError& error) {
  if (type.range && type.kind == sys::Type::Kind::Real && std::isnan(value.as_real())) {
    error = RunError::Overflow;
    return cast(type, Value::real(0), error);
  }
  const Value held = cast(type, value, error);
  if (!value.known() || std::isnan(value.as_real())) return held;
  // Rounding is no error, or an `f32 in 0..0.1` could not be given the 0.1 that it holds already.
  const bool is_real = type.kind == sys::Type::Kind::Real;
  const Value wanted = is_real ? as_bits_hold(type, value, error) : value;
  const bool beyond_bits = is_real && std::isfinite(value.as_real()) && !limits_of(type).contains(value);
  if (held != wanted || beyond_bits) error = RunError::Overflow;
  return held;
}

} // namespace archec::eval
