#include "arithmetic.hpp"

#include "../mistake.hpp"
#include "base/text.hpp"

namespace archec::scade {

using namespace arche;

namespace {

using Kind = Type::Kind;

/// As in C. A `uint64` cannot, since archec computes in 64 bits with a sign.
bool wraps(const Type* type) { return type->kind == Kind::Unsigned && type->bits < 64; }

int magnitude_bits(const Type* type) { return type->bits - (type->kind == Kind::Signed ? 1 : 0); }

bool holds_all_of(const Type* to, const Type* from) {
  return from->is_integer() && (to->kind == Kind::Signed || from->kind == Kind::Unsigned) &&
         magnitude_bits(to) >= magnitude_bits(from);
}

Flow whole(std::uint64_t magnitude, bool is_negative, const Type* type, Location where) {
  if (type->kind == Kind::Float) {
    const double real = type->bits == 32 ? static_cast<float>(magnitude) : static_cast<double>(magnitude);
    return {signed_number(Value::real(real), is_negative, where), type};
  }
  const std::uint64_t highest = UINT64_MAX >> static_cast<unsigned>(64 - magnitude_bits(type));
  if (magnitude > (!is_negative ? highest : type->kind == Kind::Signed ? highest + 1 : 0))
    throw Mistake("out-of-range", where,
                  fmt::format("{} does not hold {}{}", described(type), is_negative ? "-" : "", magnitude),
                  fmt::format("use a wider type, or name one in the number, as in `{}_i64`", magnitude));
  return {signed_number(Value::unsigned_integer(magnitude), is_negative, where), type};
}

template <class Real>
Value real_in(const Expr& digits, const Type* type) {
  Real real = 0;
  const std::errc error = read_all(split_suffix(digits.text).first, real);
  if (error == std::errc::result_out_of_range)
    throw Mistake("out-of-range", digits.where, fmt::format("{} does not hold {}", described(type), digits.text));
  if (error != std::errc()) throw Mistake("syntax", digits.where, fmt::format("`{}` is not a number", digits.text));
  return Value::real(real);
}

} // namespace

Flow literal(const Expr& digits, bool is_negative, const Type* type) {
  if (digits.kind == Expr::Kind::Integer) return whole(whole_number(digits), is_negative, type, digits.where);
  const Value real = type->bits == 32 ? real_in<float>(digits, type) : real_in<double>(digits, type);
  return {signed_number(real, is_negative, digits.where), type};
}

Flow whole_literal(std::int64_t number, const Type* type, Location where) {
  return whole(static_cast<std::uint64_t>(std::abs(number)), number < 0, type, where);
}

Flow Arithmetic::operation(const std::string& sign, Flows operands) {
  static const std::map<std::string, Op> ops{
      {"+", Op::Add},           {"-", Op::Subtract}, {"*", Op::Multiply},   {"/", Op::Divide},
      {"div", Op::Divide},      {"mod", Op::Modulo}, {"=", Op::Equal},      {"<>", Op::NotEqual},
      {"xor", Op::NotEqual},    {"<", Op::Less},     {"<=", Op::LessEqual}, {">", Op::Greater},
      {">=", Op::GreaterEqual}, {"and", Op::And},    {"or", Op::Or},        {"not", Op::Not}};
  const Op op = ops.at(sign);
  Flow& left = operands.front();
  Flow& right = operands.back();
  if (operands.size() == 1) {
    if (op == Op::Add) return std::move(left);
    model::Expr opposite = operate(op == Op::Not ? op : Op::Negate, std::move(left.expr));
    if (!left.type->is_integer()) return {std::move(opposite), left.type};
    return wraps(left.type) ? wrapped(std::move(opposite), left.type) : checked(std::move(opposite), left.type);
  }
  if (op <= Op::Modulo) return numeric(op, std::move(left), std::move(right));
  // An array that is written out gets its type from the step that holds it.
  for (Flow& operand : operands)
    if (operand.type->is_compound()) operand = cycle_.held(std::move(operand), 1);
  return {operate(op, std::move(left.expr), std::move(right.expr)), cycle_.types().boolean()};
}

Flow Arithmetic::numeric(Op op, Flow left, Flow right) {
  const Type* type = left.type;
  if (op == Op::Modulo && type->kind == Kind::Signed) return remainder(std::move(left), std::move(right));
  if (op == Op::Multiply && wraps(type) && type->bits == 32)
    return wide_product(cycle_.held(std::move(left)), std::move(right));
  model::Expr exact = operate(op, std::move(left.expr), std::move(right.expr));
  exact.where = where_;
  if (type->kind == Kind::Float && type->bits == 64) return {std::move(exact), type};
  return wraps(type) && op < Op::Divide ? wrapped(std::move(exact), type) : checked(std::move(exact), type);
}

/// It has the sign of the dividend, where archec's `mod` has that of the divisor.
Flow Arithmetic::remainder(Flow left, Flow right) {
  const model::Expr a = cycle_.held(std::move(left)).expr;
  const Flow b = cycle_.held(std::move(right));
  model::Expr quotient = operate(Op::Divide, a, b.expr);
  quotient.where = where_;
  return checked(operate(Op::Subtract, a, operate(Op::Multiply, std::move(quotient), b.expr)), b.type);
}

/// By halves, since the whole product of two `uint32` needs all 64 bits.
Flow Arithmetic::wide_product(const Flow& left, Flow right) {
  const model::Expr b = cycle_.held(std::move(right)).expr;
  const model::Expr half = integer(1 << 16, where_);
  model::Expr high = operate(Op::Modulo, operate(Op::Multiply, left.expr, operate(Op::Divide, b, half)), half);
  model::Expr low = operate(Op::Multiply, left.expr, operate(Op::Modulo, b, half));
  return wrapped(operate(Op::Add, operate(Op::Multiply, std::move(high), half), std::move(low)), left.type);
}

Flow Arithmetic::wrapped(model::Expr exact, const Type* type) const {
  return cycle_.step("wrapped",
                     {operate(Op::Modulo, std::move(exact), integer(std::int64_t{1} << type->bits, where_)), type});
}

/// Storing it in a step of its type rounds a `float32`, and makes a run-time error of whatever does not fit.
Flow Arithmetic::checked(model::Expr exact, const Type* type) {
  if (cycle_.is_constant())
    return {type->kind == Kind::Float ? call({"f32", where_}, {std::move(exact)}) : std::move(exact), type};
  model::Expr guarded = choice(needed_, std::move(exact), whole_literal(0, type, where_).expr);
  guarded.where = where_;
  return cycle_.step("result", {std::move(guarded), type});
}

Flow Arithmetic::cast(Flow operand, const Type* to) {
  const Type* from = operand.type;
  if (from == to) return operand;
  if (to->kind == Kind::Float) {
    if (from->kind == Kind::Float && to->bits == 32) return checked(std::move(operand.expr), to);
    return {call({to->bits == 32 ? "f32" : "f64", where_}, {std::move(operand.expr)}), to};
  }
  if (from->kind == Kind::Float) return truncated(std::move(operand), to);
  if (holds_all_of(to, from)) return {std::move(operand.expr), to};
  const bool may_be_large = from->kind == Kind::Unsigned && from->bits == 64;
  return wraps(to) && !may_be_large ? wrapped(std::move(operand.expr), to) : checked(std::move(operand.expr), to);
}

/// archec's cast saturates in silence. Below 64 bits, the store notices that; at 64, only an overflow of its own does.
Flow Arithmetic::truncated(Flow real, const Type* to) {
  if (to->bits < 64) return checked(call({"i64", where_}, {std::move(real.expr)}), to);
  const model::Expr x = cycle_.held(std::move(real), 4).expr;
  const model::Expr limit = signed_number(Value::real(0x1p63), false, where_);
  model::Expr beyond = either(operate(Op::GreaterEqual, x, limit), operate(Op::Less, x, operate(Op::Negate, limit)));
  model::Expr cut = call({"i64", where_}, {x});
  return checked(
      operate(Op::Multiply, std::move(cut), choice(std::move(beyond), integer(2, where_), integer(1, where_))), to);
}

} // namespace archec::scade
