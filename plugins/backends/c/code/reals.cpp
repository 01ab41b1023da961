// Arithmetic on reals, which is all in doubles, and conversions to and from them.
#include "code/expressions.hpp"

#include "program/expressions.hpp"

namespace archec::c {
namespace {

using prog::Expr;
using sys::Op;
using enum Scalar;

Code number(double real) { return literal(Value::real(real), Double); }
std::string text_of(const Value& number) { return literal(number, Double).text; }

Code after(Code value, std::span<const codegen::ScalingStep> steps) {
  for (const codegen::ScalingStep& step : steps) value = binary(value, step.sign, number(step.number), Double);
  return value;
}

} // namespace

Code Expressions::real_math(const std::string& function, const Texts& arguments, Scalar type) {
  out_.include("arche_real.h");
  return call("arche_" + function, arguments, type);
}

Code Expressions::real_arithmetic(const Expr& expr) {
  const Expr& operand = expr.operands[0];
  if (expr.op == Op::ToReal) return cast(out_, value(operand, Bool), Double);
  const Code first = real(operand);
  switch (expr.op) {
  case Op::Round: return real_math("round", {first.text, site(expr.where)}, I64);
  case Op::Negate: return negative(first);
  case Op::Abs: return real_math("abs_real", {first.text});
  case Op::Sqrt: return real_math("sqrt", {first.text});
  case Op::IsFinite: return real_math("is_finite", {first.text}, Bool);
  case Op::Modulo: return real_math("modulo_real", {first.text, real(expr.operands[1]).text});
  case Op::Min: return real_math("min_real", {first.text, real(expr.operands[1]).text});
  case Op::Max: return real_math("max_real", {first.text, real(expr.operands[1]).text});
  default: return binary(first, sign_of(expr.op), real(expr.operands[1]), Double);
  }
}

Code Expressions::to_real_type(const Expr& expr) {
  using enum codegen::RealConversion;
  const wire::Signal* grid = types_.model().grid_of(expr.type);
  if (grid != nullptr && expr.kind == Expr::Kind::Fit) return to_grid(expr, *grid);
  const sys::Type& type = types_.model()[expr.type];
  const Range range = type.range.value_or(Range());
  Code given = real(expr.operands[0]);
  switch (codegen::real_conversion_for(types_.model(), expr)) {
  case Fit:
    return real_math(type.bits == 32 ? "fit_single" : "fit_real",
                     {given.text, text_of(range.low), text_of(range.high), site(expr.where)},
                     type.bits == 32 ? Single : Double);
  case StoreSingle: return real_math("store_single", {given.text, site(expr.where)}, Single);
  case Narrow: return cast(out_, given, Single);
  case Nothing: return given;
  case Saturate: break;
  }
  if (type.range) given = real_math("clamp_real", {given.text, text_of(range.low), text_of(range.high)});
  return type.bits == 32 ? real_math("single", {given.text}, Single) : given;
}

Code Expressions::to_grid(const Expr& expr, const wire::Signal& grid) {
  Code raw = unscaled(real(expr.operands[0]), *grid.scaling);
  if (grid.encoding != wire::Signal::Encoding::Float) {
    const auto [lowest, past] = codegen::raw_span_of(grid);
    raw = real_math("fit_raw", {raw.text, number(lowest).text, number(past).text, site(expr.where)});
  } else if (grid.bits == 32) {
    raw = cast(out_, real_math("store_single", {raw.text, site(expr.where)}, Single), Double);
  }
  return scaled(raw, *grid.scaling);
}

Code Expressions::truncated(const Expr& expr) {
  const Range bounds = types_.model().range_of(expr.type);
  const Scalar type = holds(I64, bounds) ? I64 : U64;
  const Code given = real_math("number", {real(expr.operands[0]).text, site(expr.where)});
  return real_math(type == I64 ? "clamp_to_i64" : "clamp_to_u64",
                   {given.text, literal(bounds.low, type).text, literal(bounds.high, type).text}, type);
}

Code Expressions::unscaled(Code value, const wire::Scaling& scaling) {
  return after(std::move(value), codegen::unscaling_steps(scaling));
}

Code Expressions::scaled(Code raw, const wire::Scaling& scaling) {
  return after(std::move(raw), codegen::scaling_steps(scaling));
}

} // namespace archec::c
