// A Stepper's expressions. What is computed from an unknown is a new unknown, in the range of its expression.
#include "interfaces/code/stepper.hpp"

#include "program/scalars.hpp"

namespace archec::interfaces {

using prog::Expr;
using sys::Op;
using Kind = Expr::Kind;

void Stepper::add_constant(const Value& value, prog::TypeId type, Scalars& scalars) const {
  if (!types_.is_compound(type) && types_.scalars_in(type) > 0)
    scalars.push_back({value.known() ? value : types_.zero_of(type)});
  for (std::size_t i = 0; i < types_.pieces_in(type); ++i)
    add_constant(value.known() ? value.as_list()[i] : value, types_.piece_of(type, i), scalars);
}

Stepper::Scalars Stepper::value(const Expr& expr, Frame& frame) {
  const std::size_t size = types_.scalars_in(expr.type);
  spend(size);
  Scalars scalars;
  switch (expr.kind) {
  case Kind::Constant: add_constant(expr.value, expr.type, scalars); return scalars;
  case Kind::Variable:
  case Kind::Local: {
    const Scalar* first = place(expr, frame);
    return Scalars(first, first + size);
  }
  case Kind::Member:
  case Kind::Element: {
    const Scalars whole = value(expr.operands[0], frame);
    const Scalar* first = whole.data() + offset_in_whole(expr, frame);
    return Scalars(first, first + size);
  }
  case Kind::List:
    for (const Expr& piece : expr.operands) std::ranges::copy(value(piece, frame), std::back_inserter(scalars));
    return scalars;
  case Kind::Cast:
  case Kind::Fit: return {conversion(expr, value(expr.operands[0], frame)[0])};
  case Kind::HasRoom: return {{Value::boolean(true)}};
  default:
    if (expr.op == Op::Choice) return value(expr.operands[holds(expr.operands[0], frame) ? 1 : 2], frame);
    return {operation(expr, frame)};
  }
}

bool Stepper::holds(const Expr& condition, Frame& frame) {
  return unknowns_.compare(Op::NotEqual, value(condition, frame)[0], {Value::integer(0)});
}

Scalar Stepper::operation(const Expr& expr, Frame& frame) {
  const std::vector<Expr>& operands = expr.operands;
  if (expr.op == Op::Not) return {Value::boolean(!holds(operands[0], frame))};
  if (expr.op == Op::And) return {Value::boolean(holds(operands[0], frame) && holds(operands[1], frame))};
  if (expr.op == Op::Or) return {Value::boolean(holds(operands[0], frame) || holds(operands[1], frame))};
  const Scalar left = value(operands[0], frame)[0];
  const Scalar right = operands.size() > 1 ? value(operands[1], frame)[0] : left;
  if (sys::is_comparison(expr.op)) return {Value::boolean(unknowns_.compare(expr.op, left, right))};
  const Value a = unknowns_.value_of(left);
  const Value b = unknowns_.value_of(right);
  if (!a.known() || !b.known()) return any_result(expr);
  eval::RunError ignored{}; // Each has a result, with which the step goes on.
  return {operands.size() > 1 ? eval::apply(expr.op, a, b, ignored) : eval::apply(expr.op, a, ignored)};
}

Scalar Stepper::conversion(const Expr& expr, const Scalar& operand) {
  if (const Value known = unknowns_.value_of(operand); known.known()) {
    eval::RunError ignored{};
    return {expr.kind == Kind::Cast ? eval::cast(types_[expr.type], known, ignored)
                                    : types_.stored(expr.type, known, ignored)};
  }
  const bool stays_whole = !types_.is_real(expr.type) && !types_.is_real(expr.operands[0].type);
  return stays_whole && unknowns_.lies_in(operand, types_.range_of(expr.type)) ? operand : any_result(expr);
}

Scalar Stepper::any_result(const Expr& expr) {
  return types_.is_real(expr.type) ? unknowns_.any_real() : unknowns_.any(expr.range);
}

std::size_t Stepper::offset_in_whole(const Expr& piece, Frame& frame) {
  const prog::TypeId whole = piece.operands[0].type;
  if (piece.kind == Kind::Member) return prog::offset_of(types_, whole, piece.index);
  const Scalar position = value(piece.operands[1], frame)[0];
  std::uint32_t low = 0;
  // An index outside the array is the nearest one.
  for (std::uint32_t high = types_[whole].length - 1; low < high;) {
    const std::uint32_t middle = (low + high) / 2;
    if (unknowns_.compare(Op::LessEqual, position, {Value::integer(middle)}))
      high = middle;
    else
      low = middle + 1;
  }
  return prog::offset_of(types_, whole, low);
}

Scalar* Stepper::place(const Expr& target, Frame& frame) {
  if (target.kind == Kind::Local) return frame.locals[target.index].data();
  if (target.kind == Kind::Variable) return memory_.data() + offsets_[target.index];
  Scalar* whole = place(target.operands[0], frame);
  return whole + offset_in_whole(target, frame);
}

void Stepper::store(const Expr& target, const Scalars& scalars, Frame& frame) {
  std::ranges::copy(scalars, place(target, frame));
}

} // namespace archec::interfaces
