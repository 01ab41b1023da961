#include "program/expressions.hpp"

#include <cmath>

namespace archec::prog {
namespace {

using Kind = Expr::Kind;
using sys::Op;

template <class... Operands>
std::vector<Expr> moved(Operands... operands) {
  std::vector<Expr> all;
  (all.push_back(std::move(operands)), ...);
  return all;
}

bool covers(const Range& outer, const Range& inner) { return outer.low <= inner.low && inner.high <= outer.high; }

Expr typed(const Types& types, Kind kind, TypeId type, std::vector<Expr> operands = {}, std::size_t index = 0) {
  return {.kind = kind,
          .type = type,
          .index = static_cast<std::uint32_t>(index),
          .range = types.range_of(type),
          .operands = std::move(operands)};
}

/// A constant's pieces may be written as integers where the type has reals.
Expr constant_piece(const Types& types, const Expr& whole, std::size_t position) {
  const TypeId type = types.piece_of(whole.type, position);
  const Value& value = whole.value.as_list()[position];
  return constant(types.is_real(type) ? Value::real(value.as_real()) : value, type);
}

/// `and`, `or` or `? :` with a constant operand.
std::optional<Expr> decided(Op op, std::vector<Expr>& operands) {
  if (op < Op::And) return std::nullopt;
  if (op == Op::Choice)
    return operands[0].is_constant() ? std::optional(std::move(operands[operands[0].value.is_true() ? 1 : 2]))
                                     : std::nullopt;
  const auto is_neutral = [&](const Expr& e) { return e.is_constant() && e.value.is_true() == (op == Op::And); };
  if (operands[0].is_constant()) return std::move(operands[is_neutral(operands[0]) ? 1 : 0]);
  return is_neutral(operands[1]) ? std::optional(std::move(operands[0])) : std::nullopt;
}

/// Nothing unless all operands are constants, and it meets no run-time error.
std::optional<Value> folded(Op op, const std::vector<Expr>& operands) {
  if (op >= Op::And || !std::ranges::all_of(operands, &Expr::is_constant)) return std::nullopt;
  eval::RunError error{};
  const Value value = operands.size() == 1 ? eval::apply(op, operands[0].value, error)
                                           : eval::apply(op, operands[0].value, operands[1].value, error);
  return error == eval::RunError::None ? std::optional(value) : std::nullopt;
}

/// Of the pieces from `first` up to `past`; by halves, so that a long array does not nest deep.
Expr pieces_equal(const Types& types, const Expr& left, const Expr& right, std::size_t first, std::size_t past) {
  if (first == past) return truth(true);
  if (past - first == 1) return all_equal(types, piece(types, left, first), piece(types, right, first));
  const std::size_t middle = (first + past) / 2;
  return both(pieces_equal(types, left, right, first, middle), pieces_equal(types, left, right, middle, past));
}

bool rounds(const Types& types, TypeId from, TypeId to) {
  if (types.grid_of(to) != nullptr) return from != to;
  return types.is_real(to) && types[to].bits == 32 && (types[from].bits != 32 || types.grid_of(from) != nullptr);
}

bool may_be_nan(const Types& types, const Expr& expr) {
  if (!is_real(expr)) return false;
  if (expr.is_constant()) return std::isnan(expr.value.as_real());
  if (expr.kind != Kind::Operation && expr.kind != Kind::Cast)
    return !types[expr.type].range && types.grid_of(expr.type) == nullptr;
  // Arithmetic has finite bounds only if its operands have, and it divides by nothing that can be zero.
  const bool is_unbounded = !std::isfinite(expr.range.low.as_real()) || !std::isfinite(expr.range.high.as_real());
  return is_unbounded || (expr.op == Op::Sqrt && expr.operands[0].range.low < Value::real(0)) ||
         std::ranges::any_of(expr.operands, [&](const Expr& operand) { return may_be_nan(types, operand); });
}

/// Whether every value of one type is one of the other, which has the same shape.
bool always_fits(const Types& types, TypeId from, TypeId to) {
  if (from == to || types[to].kind == sys::Type::Kind::Text) return true;
  if (!types.is_compound(to)) return !rounds(types, from, to) && covers(types.range_of(to), types.range_of(from));
  for (std::size_t i = 0; i < (types[to].is_list() ? 1 : types.pieces_in(to)); ++i)
    if (!always_fits(types, types.piece_of(from, i), types.piece_of(to, i))) return false;
  return true;
}

Expr fit_pieces(const Types& types, Expr whole, TypeId type, Location where, std::string_view destination) {
  // The items of a literal have not been held to its type.
  const bool is_literal = whole.kind == Kind::List || whole.is_constant();
  if (!is_literal && always_fits(types, whole.type, type)) return whole;
  std::vector<Expr> pieces;
  bool stays_constant = whole.is_constant();
  for (std::size_t i = 0; i < types.pieces_in(type); ++i) {
    Expr given = whole.kind == Kind::List ? std::move(whole.operands[i]) : piece(types, whole, i);
    const Expr& held = pieces.emplace_back(fit(types, std::move(given), types.piece_of(type, i), where, destination));
    stays_constant = stays_constant && held.is_constant() && held.value == whole.value.as_list()[i];
  }
  return stays_constant ? constant(whole.value, type) : list(type, std::move(pieces));
}

/// The range of a scalar once it has been saturated to a type, by `convert`.
template <class Convert>
Range converted(const Range& range, const Convert& convert) {
  eval::RunError ignored{};
  return {convert(range.low, ignored), convert(range.high, ignored)};
}

} // namespace

Expr constant(const Value& value, TypeId type) {
  Expr expr{.type = type, .value = value};
  if (value.kind() < Value::Kind::Text) expr.range = {value, value};
  if (value.is_real() && std::isnan(value.as_real())) expr.range = {Value::real(-HUGE_VAL), Value::real(HUGE_VAL)};
  return expr;
}

Expr number(std::int64_t value, TypeId type) { return constant(Value::integer(value), type); }
Expr real(double value) { return constant(Value::real(value), sys::types::real); }
Expr truth(bool value) { return constant(Value::boolean(value), sys::types::boolean); }

Expr zero(const Types& types, TypeId type) {
  if (!types.is_compound(type)) return constant(types.zero_of(type), type);
  std::vector<Expr> pieces;
  pieces.reserve(types.pieces_in(type));
  for (std::size_t i = 0; i < types.pieces_in(type); ++i) pieces.push_back(zero(types, types.piece_of(type, i)));
  return list(type, std::move(pieces));
}

Expr variable(const Types& types, const Unit& unit, std::size_t index, sys::PartId part) {
  Expr expr = typed(types, Kind::Variable, unit.variables[index].type, {}, index);
  expr.part = part;
  return expr;
}

Expr local(const Types& types, const Procedure& procedure, std::size_t index) {
  return typed(types, Kind::Local, procedure.locals[index].type, {}, index);
}

Expr member(const Types& types, Expr whole, std::size_t index) {
  if (whole.is_constant()) return constant_piece(types, whole, index);
  const TypeId type = types.piece_of(whole.type, index);
  return typed(types, Kind::Member, type, moved(std::move(whole)), index);
}

Expr element(const Types& types, Expr array, Expr position, Location where) {
  const TypeId type = types[array.type].element;
  const bool is_inside = covers({Value::integer(0), Value::integer(types[array.type].length - 1)}, position.range);
  if (array.is_constant() && position.is_constant() && is_inside)
    return constant_piece(types, array, position.value.as_bits());
  Expr expr =
      typed(types, Kind::Element, type, moved(std::move(array), cast(types, std::move(position), sys::types::integer)));
  expr.may_fail = !is_inside;
  expr.where = where;
  return expr;
}

Expr piece(const Types& types, Expr whole, std::size_t position) {
  if (whole.kind == Kind::List) return std::move(whole.operands[position]);
  if (!types[whole.type].is_list()) return member(types, std::move(whole), position);
  return element(types, std::move(whole), number(static_cast<std::int64_t>(position)));
}

Expr list(TypeId type, std::vector<Expr> pieces) {
  return {.kind = Kind::List, .type = type, .operands = std::move(pieces)};
}

Expr operation(Op op, TypeId type, std::vector<Expr> operands, Location where) {
  if (std::optional<Expr> operand = decided(op, operands)) return std::move(*operand);
  if (const std::optional<Value> value = folded(op, operands)) return constant(*value, type);
  Expr expr{.kind = Kind::Operation, .op = op, .type = type, .operands = std::move(operands), .where = where};
  bound(expr);
  return expr;
}

Expr operation(Op op, Expr left, Expr right) {
  const TypeId type = op >= Op::Equal ? sys::types::boolean : (is_real(left) ? sys::types::real : sys::types::integer);
  return operation(op, type, moved(std::move(left), std::move(right)));
}

Expr equals(Expr left, Expr right) { return operation(Op::Equal, std::move(left), std::move(right)); }
Expr equals(const Expr& left, std::int64_t value) { return equals(left, number(value, left.type)); }
Expr both(Expr left, Expr right) { return operation(Op::And, std::move(left), std::move(right)); }
Expr either(Expr left, Expr right) { return operation(Op::Or, std::move(left), std::move(right)); }

Expr negation(Expr condition) {
  if (condition.op == Op::Not) return std::move(condition.operands[0]);
  if (condition.op != Op::Equal && condition.op != Op::NotEqual)
    return operation(Op::Not, sys::types::boolean, moved(std::move(condition)));
  condition.op = condition.op == Op::Equal ? Op::NotEqual : Op::Equal;
  return condition;
}

Expr to_real(Expr integer) {
  return is_real(integer) ? integer : operation(Op::ToReal, sys::types::real, moved(std::move(integer)));
}

Expr all_equal(const Types& types, const Expr& left, const Expr& right) {
  if (!types.is_compound(left.type)) return equals(left, right);
  if (types.pieces_in(left.type) != types.pieces_in(right.type)) return truth(false);
  return pieces_equal(types, left, right, 0, types.pieces_in(left.type));
}

Expr cast(const Types& types, Expr value, TypeId type, Location where) {
  const auto convert = [&](const Value& v, eval::RunError& error) { return eval::cast(types[type], v, error); };
  eval::RunError error{};
  if (value.is_constant())
    if (const Value result = convert(value.value, error); error == eval::RunError::None) return constant(result, type);
  const bool is_bool = types[type].kind == sys::Type::Kind::Bool;
  if (!is_real(value) && !types.is_real(type) && covers(types.range_of(type), value.range)) return value;

  Expr expr = typed(types, Kind::Cast, type);
  expr.may_fail = is_real(value) && !types.is_real(type) && !is_bool;
  if (!is_bool && !expr.may_fail) expr.range = converted(value.range, convert);
  if (expr.may_fail)
    expr.range = {std::min(expr.range.low, Value::integer(0)), std::max(expr.range.high, Value::integer(0))};
  expr.where = where;
  expr.operands.push_back(std::move(value));
  return expr;
}

Expr fit(const Types& types, Expr value, TypeId type, Location where, std::string_view destination) {
  if (types.is_compound(type)) return fit_pieces(types, std::move(value), type, where, destination);
  if (!types[type].is_scalar()) return value;
  const auto convert = [&](const Value& v, eval::RunError& error) { return types.stored(type, v, error); };
  eval::RunError error{};
  if (value.is_constant())
    if (const Value held = convert(value.value, error); error == eval::RunError::None) return constant(held, type);
  const bool lets_nan_in = types[type].range && may_be_nan(types, value);
  const bool is_inside = covers(types.range_of(type), value.range) && !lets_nan_in;
  const bool changes = rounds(types, value.type, type);
  if (is_inside && !changes) return value;

  Expr expr = typed(types, Kind::Fit, type);
  if (!lets_nan_in) expr.range = converted(value.range, convert);
  // A grid has no NaN, and rounding can overflow an f32.
  expr.may_fail = !is_inside || types.grid_of(type) != nullptr || !covers(limits_of(types[type]), value.range);
  expr.where = where;
  expr.destination = destination;
  expr.operands.push_back(std::move(value));
  return expr;
}

Expr to_raw(const Types& types, Expr value) {
  if (const wire::Signal* grid = types.grid_of(value.type))
    value = operation(Op::Divide, operation(Op::Subtract, value, real(grid->scaling->offset())),
                      real(grid->scaling->scale()));
  return is_real(value) ? operation(Op::Round, sys::types::integer, moved(std::move(value))) : value;
}

Expr from_raw(const Types& types, Expr raw, TypeId type) {
  if (!types.is_real(type)) return cast(types, std::move(raw), type);
  Expr value = to_real(std::move(raw));
  if (const wire::Signal* grid = types.grid_of(type))
    value =
        operation(Op::Add, operation(Op::Multiply, value, real(grid->scaling->scale())), real(grid->scaling->offset()));
  return fit(types, std::move(value), type);
}

} // namespace archec::prog
