// Arithmetic on reals, which is all in f64, and conversions to and from them.
#include "code/expressions.hpp"

#include "codegen/expressions.hpp"
#include "program/expressions.hpp"

namespace archec::embassy {
namespace {

using prog::Expr;
using sys::Op;
using enum Scalar;

Code number(double real) { return literal(Value::real(real), F64); }

Code stepped(Code value, std::span<const codegen::ScalingStep> steps) {
  for (const codegen::ScalingStep& step : steps)
    value =
        step.sign == "*" && step.number == -1 ? unary("-", value) : binary(value, step.sign, number(step.number), F64);
  return value;
}

} // namespace

Code Expressions::scaled(Code raw, const wire::Scaling& scaling) {
  return stepped(std::move(raw), codegen::scaling_steps(scaling));
}

Code Expressions::unscaled(Code value, const wire::Scaling& scaling) {
  return stepped(std::move(value), codegen::unscaling_steps(scaling));
}

Code Expressions::real_arithmetic(const Expr& expr) {
  Code first = real(expr.operands[0]);
  const auto of_both = [&](const char* name) { return call(name, {first.text, real(expr.operands[1]).text}, F64); };
  switch (expr.op) {
  case Op::ToReal: return first;
  case Op::Round: return call("real::round", {first.text, blame(expr.where)}, I64);
  case Op::Negate: return unary("-", first);
  case Op::Abs: return method(first, "abs", {}, F64);
  case Op::Sqrt: return call("real::sqrt", {first.text}, F64);
  case Op::IsFinite: return method(first, "is_finite", {}, Bool);
  case Op::Modulo: return of_both("real::modulo");
  case Op::Min: return of_both("real::min");
  case Op::Max: return of_both("real::max");
  default: return binary(first, codegen::sign_of(expr.op), real(expr.operands[1]), F64);
  }
}

Code Expressions::to_real_type(const Expr& expr) {
  using enum codegen::RealConversion;
  if (const wire::Signal* grid = types_.model().grid_of(expr.type); grid != nullptr && expr.kind == Expr::Kind::Fit)
    return to_grid(expr, *grid);
  const Scalar made = types_.model()[expr.type].bits == 32 ? F32 : F64;
  const std::optional<Range>& range = types_.model()[expr.type].range;
  const std::string bounds = range ? range_text(*range, F64) : "";
  Code given = real(expr.operands[0]);
  switch (codegen::real_conversion_for(types_.model(), expr)) {
  case Fit: return call(made == F32 ? "real::fit_single" : "real::fit", {given.text, bounds, blame(expr.where)}, made);
  case StoreSingle: return call("real::store_single", {given.text, blame(expr.where)}, F32);
  case Narrow: return cast(given, F32);
  case Nothing: return given;
  case Saturate: break;
  }
  if (range) given = call("real::clamp", {given.text, bounds}, F64);
  return made == F32 ? call("real::single", {given.text}, F32) : given;
}

Code Expressions::to_grid(const Expr& expr, const wire::Signal& grid) {
  const wire::Scaling scaling = grid.scaling.value_or(wire::Scaling(1, 0));
  Code raw = unscaled(real(expr.operands[0]), scaling);
  if (grid.encoding != wire::Signal::Encoding::Float) {
    const auto [lowest, past] = codegen::raw_span_of(grid);
    raw = call("real::fit_raw", {raw.text, number(lowest).text + ".." + number(past).text, blame(expr.where)}, F64);
  } else if (grid.bits == 32) {
    raw = cast(call("real::store_single", {raw.text, blame(expr.where)}, F32), F64);
  }
  return scaled(raw, scaling);
}

Code Expressions::truncated(const Expr& expr) {
  const Range bounds = types_.model().range_of(expr.type);
  const Scalar type = types_.scalar_of(expr.type) == Bool ? U8 : types_.raw_of(expr.type);
  return call(fmt::format("real::truncate::<{}>", name_of(type)),
              {real(expr.operands[0]).text, range_text(bounds, type), blame(expr.where)}, type);
}

} // namespace archec::embassy
