#include "eval/sketch.hpp"

#include "system/operands.hpp"

#include "eval/arithmetic.hpp"

namespace archec::eval {
namespace {

using sys::Op;

constexpr std::uint64_t all_but_sign = ~std::uint64_t{0} >> 1U;

bool can_sketch(Op op, bool is_real) {
  if (op == Op::Divide || op == Op::Sqrt) return is_real;
  return op == Op::Negate || op == Op::Abs || op == Op::Add || op == Op::Subtract || op == Op::Multiply ||
         op == Op::Min || op == Op::Max || sys::is_comparison(op);
}

/// Makes the expression part of the operation that gives its first operand, if the form has room for it.
bool fuse(const sys::Expr& expr, Sketches::Operation& last) {
  if (last.other != Op::Constant || last.kept_bits == all_but_sign) return false;
  const bool divides = expr.op == Op::Divide && is_fixed(expr.operands[1]) && last.c == 1;
  if (divides) last.c = Sketches::number_of(expr.operands[1].value);
  if (expr.op == Op::Abs) last.kept_bits = all_but_sign;
  return divides || expr.op == Op::Abs;
}

} // namespace

Sketches::Sketch Sketches::add(const sys::Expr& expr) {
  std::vector<Operation> operations;
  const std::optional<std::uint32_t> result = place_of(expr, operations);
  return result ? Sketch{std::move(operations), *result} : Sketch{{}, new_place(nothing)};
}

std::uint32_t Sketches::new_place(double number) {
  numbers_.push_back(number);
  return static_cast<std::uint32_t>(numbers_.size() - 1);
}

std::optional<std::uint32_t> Sketches::place_of(const sys::Expr& expr, std::vector<Operation>& operations) {
  if (expr.op == Op::Observed) return expr.index;
  if (is_fixed(expr)) return new_place(number_of(expr.value));
  if (expr.op == Op::ToReal) return place_of(expr.operands[0], operations);
  const bool is_real = system_.types[expr.type].kind == sys::Type::Kind::Real;
  if (!can_sketch(expr.op, is_real)) return std::nullopt;
  const std::optional<std::uint32_t> left = place_of(expr.operands[0], operations);
  if (!left) return std::nullopt;
  if (!operations.empty() && operations.back().result == *left && fuse(expr, operations.back())) return left;
  const std::optional<std::uint32_t> right = expr.operands.size() > 1 ? place_of(expr.operands[1], operations) : left;
  if (!right) return std::nullopt;

  const std::uint32_t result = operations.emplace_back(operation_for(expr, *left, *right)).result;
  if (!is_real && expr.op < Op::Equal) operations.push_back({result, result, result, Op::Round});
  return result;
}

Sketches::Operation Sketches::operation_for(const sys::Expr& expr, std::uint32_t left, std::uint32_t right) {
  const std::uint32_t result = new_place(nothing);
  // Adding -0 changes no number, not even -0.
  switch (expr.op) {
  case Op::Add: return {left, right, result};
  case Op::Subtract: return {.left = left, .right = right, .result = result, .b = -1};
  case Op::Negate: return {.left = left, .right = new_place(-0.0), .result = result, .a = -1};
  case Op::Abs: return {.left = left, .right = new_place(-0.0), .result = result, .kept_bits = all_but_sign};
  default: return {left, right, result, expr.op};
  }
}

double Sketches::apply(Op op, double left, double right) {
  if (std::isunordered(left, right)) return nothing;
  switch (op) {
  case Op::Round: return if_small(left + 0.0); // A whole result is exact only if it is small, and is never -0.
  case Op::Multiply: return left * right;
  case Op::Divide: return left / right;
  case Op::Sqrt: return std::sqrt(left);
  case Op::Min: return left <= right ? left : right;
  case Op::Max: return left >= right ? left : right;
  default: return compare(op, Value::real(left), Value::real(right)).as_real();
  }
}

} // namespace archec::eval
