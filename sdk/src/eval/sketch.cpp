#include "eval/sketch.hpp"

#include "eval/arithmetic.hpp"

namespace archec::eval {
namespace {

using sys::Op;

bool can_sketch(Op op, bool is_real) {
  if (op == Op::Divide || op == Op::Sqrt) return is_real;
  return op == Op::Negate || op == Op::Abs || op == Op::Add || op == Op::Subtract || op == Op::Multiply ||
         op == Op::Min || op == Op::Max || (op >= Op::Equal && op <= Op::GreaterEqual);
}

} // namespace

Sketches::Sketch Sketches::add(const sys::Expr& expr) {
  const auto first = static_cast<std::uint32_t>(operations_.size());
  if (const std::optional<std::uint32_t> result = place_of(expr))
    return {first, static_cast<std::uint32_t>(operations_.size()), *result};
  operations_.resize(first);
  return {first, first, static_cast<std::uint32_t>(system_.observables.size())};
}

std::optional<std::uint32_t> Sketches::place_of(const sys::Expr& expr) {
  const auto new_place = [&](double number) {
    numbers_.push_back(number);
    return static_cast<std::uint32_t>(numbers_.size() - 1);
  };
  if (expr.op == Op::Observed) return expr.index;
  if (expr.op == Op::Constant || expr.op == Op::Parameter) return new_place(number_of(expr.value));
  if (expr.op == Op::ToReal) return place_of(expr.operands[0]);
  const bool is_real = system_.types[expr.type].kind == sys::Type::Kind::Real;
  if (!can_sketch(expr.op, is_real)) return std::nullopt;
  const std::optional<std::uint32_t> left = place_of(expr.operands[0]);
  const std::optional<std::uint32_t> right = expr.operands.size() > 1 ? place_of(expr.operands[1]) : left;
  if (!left || !right) return std::nullopt;
  operations_.push_back({expr.op, !is_real, *left, *right, new_place(nothing)});
  return operations_.back().result;
}

double Sketches::apply_rarer(Op op, double a, double b) {
  if (std::isunordered(a, b)) return nothing;
  switch (op) {
  case Op::Negate: return -a;
  case Op::Sqrt: return std::sqrt(a);
  case Op::Min: return a <= b ? a : b;
  case Op::Max: return a >= b ? a : b;
  default: return compare(op, Value::real(a), Value::real(b)).as_real();
  }
}

} // namespace archec::eval
