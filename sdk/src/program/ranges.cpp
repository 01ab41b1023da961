// What an operation can give, from what its operands can.
#include "analysis/value_set.hpp"
#include "program/expressions.hpp"

#include <cmath>

namespace archec::prog {
namespace {

using sys::Number;
using sys::Op;

/// Whole numbers are exact in these for as long as they fit in 64 bits.
struct Bounds {
  Number low = -sys::infinity;
  Number high = sys::infinity;

  bool has(Number number) const { return low <= number && number <= high; }
  bool is_finite() const { return std::isfinite(low) && std::isfinite(high); }
  Bounds with(const Bounds& other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

constexpr Bounds i64{-0x1p63L, 0x1p63L - 1};

Bounds bounds_of(const Expr& expr) {
  return {sys::number_of(expr.range.low).value_or(0), sys::number_of(expr.range.high).value_or(0)};
}

/// For an operation that only rises or only falls with each operand.
template <class Apply>
Bounds at_corners(const Bounds& a, const Bounds& b, const Apply& apply) {
  const auto at = [&](Number x, Number y) { return static_cast<Number>(apply(x, y)); };
  const auto [low, high] = std::minmax({at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)});
  return {low, high};
}

Bounds magnitude(const Bounds& a) {
  return {a.has(0) ? 0 : std::min(std::abs(a.low), std::abs(a.high)), std::max(-a.low, a.high)};
}

Bounds quotient(const Bounds& a, const Bounds& b) {
  if (!b.has(0))
    return at_corners(a, b, [](Number x, Number y) { return static_cast<__int128>(x) / static_cast<__int128>(y); });
  const Number most = magnitude(a).high;
  return {a.low >= 0 && b.low >= 0 ? 0 : -most, most};
}

Bounds bitwise(Op op, const Bounds& a, const Bounds& b) {
  if (op == Op::BitAnd && (a.low >= 0 || b.low >= 0))
    return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
  const Bounds all = a.with(b);
  const Number power = std::ldexp(1.0L, std::ilogb(std::max({-all.low - 1, all.high, 1.0L})) + 1);
  return {all.low >= 0 ? 0 : -power, power - 1};
}

Bounds shifted(Op op, const Bounds& a, const Bounds& by) {
  return at_corners(a, by, [&](Number x, Number bits) {
    const int count = static_cast<int>(std::clamp<Number>(bits, 0, 63));
    return std::floor(std::ldexp(x, op == Op::ShiftLeft ? count : -count));
  });
}

/// Before it is saturated to 64 bits.
Bounds on_integers(Op op, const Bounds& a, const Bounds& b) {
  switch (op) {
  case Op::Negate: return {-a.high, -a.low};
  case Op::Complement: return {-a.high - 1, -a.low - 1};
  case Op::Add: return at_corners(a, b, std::plus());
  case Op::Subtract: return at_corners(a, b, std::minus());
  case Op::Multiply: return at_corners(a, b, std::multiplies());
  case Op::Divide: return quotient(a, b);
  case Op::Modulo: return {std::min<Number>(0, b.low + 1), std::max<Number>(0, b.high - 1)};
  case Op::ShiftLeft:
  case Op::ShiftRight: return shifted(op, a, b);
  case Op::Round: return {};
  default: return bitwise(op, a, b);
  }
}

Bounds on_reals(Op op, const Bounds& a, const Bounds& b) {
  const auto in_doubles = [&](auto apply) {
    return at_corners(a, b, [&](Number x, Number y) { return apply(static_cast<double>(x), static_cast<double>(y)); });
  };
  if (op == Op::ToReal) return a;
  if (op == Op::Negate) return {-a.high, -a.low};
  if (op == Op::Sqrt) return {0, std::sqrt(static_cast<double>(std::max<Number>(a.high, 0)))};
  if (!a.is_finite() || !b.is_finite()) return {};
  if (op == Op::Add) return in_doubles(std::plus());
  if (op == Op::Subtract) return in_doubles(std::minus());
  if (op == Op::Multiply) return in_doubles(std::multiplies());
  return op == Op::Divide && !b.has(0) ? in_doubles(std::divides()) : Bounds();
}

/// For those that give one of their operands, and so cannot fail.
std::optional<Bounds> selected(const Expr& expr, const Bounds& a, const Bounds& b) {
  if (expr.op == Op::Min) return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)};
  if (expr.op == Op::Max) return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
  if (expr.op == Op::Choice) return bounds_of(expr.operands[1]).with(b);
  return expr.op == Op::Abs && (a.low > i64.low || is_real(expr.operands[0])) ? std::optional(magnitude(a))
                                                                              : std::nullopt;
}

} // namespace

void bound(Expr& operation) {
  const Op op = operation.op;
  if (op == Op::Not || op == Op::IsFinite || (op >= Op::Equal && op <= Op::Or)) {
    operation.range = {Value::integer(0), Value::integer(1)};
    return;
  }
  if (!operation.operands.back().range.low.known()) return; // A choice of texts.
  const Bounds a = bounds_of(operation.operands.front());
  const Bounds b = bounds_of(operation.operands.back());
  std::optional<Bounds> result = selected(operation, a, b);
  if (op == Op::ToReal || (op != Op::Round && is_real(operation.operands.back()))) {
    const Bounds reals = result.value_or(on_reals(op, a, b));
    operation.range = {Value::real(static_cast<double>(reals.low)), Value::real(static_cast<double>(reals.high))};
    return;
  }
  if (!result) {
    const bool gives_zero = ((op == Op::Divide || op == Op::Modulo) && b.has(0)) ||
                            ((op == Op::ShiftLeft || op == Op::ShiftRight) && (b.low < 0 || b.high > 63));
    Bounds exact = op == Op::Abs ? magnitude(a) : on_integers(op, a, b);
    if (gives_zero) exact = exact.with({0, 0});
    operation.may_fail = gives_zero || !i64.has(exact.low) || !i64.has(exact.high);
    result = {std::clamp(exact.low, i64.low, i64.high), std::clamp(exact.high, i64.low, i64.high)};
  }
  operation.range = {Value::whole(result->low), Value::whole(result->high)};
}

} // namespace archec::prog
