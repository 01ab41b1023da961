#include "code/scalars.hpp"

#include <cmath>

namespace archec::embassy {
namespace {

using enum Scalar;

Code real_literal(double real, Scalar type) {
  if (!std::isfinite(real))
    return {name_of(type) + (std::isnan(real) ? "::NAN" : (real < 0 ? "::NEG_INFINITY" : "::INFINITY")), type};
  std::string digits = type == F32 ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
  std::erase(digits, '+');
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return {digits, type, std::signbit(real) ? Binding::Unary : Binding::Primary, Value::real(real)};
}

Binding binding_of(std::string_view sign) {
  if (sign == "||" || sign == "&&") return sign == "||" ? Binding::Or : Binding::And;
  if (sign == "+" || sign == "-") return Binding::Sum;
  if (sign == "*" || sign == "/" || sign == "%") return Binding::Product;
  return sign == "&" || sign == "|" || sign == "^" || sign == "<<" || sign == ">>" ? Binding::Bits
                                                                                   : Binding::Comparison;
}

/// Whether there is a `From` for it.
bool is_lossless(Scalar from, Scalar to) {
  if (from == Bool || from == F32) return from == Bool || to == F64;
  if (!is_integer(from) || from == Usize || from == I128) return false;
  if (to == Usize) return from == U8 || from == U16;
  return is_float(to) ? bits_of(from) <= (to == F32 ? 16U : 32U) : holds(to, limits_of(from));
}

} // namespace

std::string name_of(Scalar type) {
  static constexpr std::array names{"u8",  "u16",  "u32",   "u64",  "i8",  "i16", "i32",
                                    "i64", "i128", "usize", "bool", "f32", "f64", "&'static str"};
  return names.at(static_cast<std::size_t>(type));
}

unsigned bits_of(Scalar type) {
  if (type > I64) return type == I128 ? 128 : 32;
  return 8U << (static_cast<unsigned>(type) % 4);
}

Range limits_of(Scalar type) {
  if (type == I128) return {limits_of(I64).low, limits_of(U64).high};
  return sys::limits_of({.kind = sys::Type::Kind::Integer,
                         .bits = static_cast<std::uint8_t>(bits_of(type)),
                         .is_signed = !is_unsigned(type)});
}

bool holds(Scalar type, const Range& range) {
  return is_integer(type) && limits_of(type).contains(range.low) && limits_of(type).contains(range.high);
}

Scalar narrowest(const Range& range) {
  for (const Scalar type : {U8, I8, U16, I16, U32, I32, I64, U64})
    if (holds(type, range)) return type;
  return I128;
}

Code Code::typed() const {
  const bool is_named = text.find("::") != std::string::npos;
  return {value.known() && !is_named ? text + "_" + name_of(type) : text, type, binding, {}, enumeration};
}

Code literal(const Value& value, Scalar type) {
  if (is_float(type)) return real_literal(value.as_real(), type);
  const bool is_long = type <= I64 && bits_of(type) >= 32;
  if (is_long && value == limits_of(type).high) return {name_of(type) + "::MAX", type, Binding::Primary, value};
  if (is_long && !is_unsigned(type) && value == limits_of(type).low)
    return {name_of(type) + "::MIN", type, Binding::Primary, value};
  return {to_text(value), type, value < Value::integer(0) ? Binding::Unary : Binding::Primary, value};
}

std::string range_text(const Range& range, Scalar type) {
  return literal(range.low, type).text + "..=" + literal(range.high, type).text;
}

std::string duration_text(Nanoseconds duration) {
  if (duration == std::numeric_limits<Nanoseconds>::max()) return "NEVER";
  for (const auto& [unit, size] : {std::pair("seconds", 1'000'000'000), {"millis", 1'000'000}, {"micros", 1'000}})
    if (duration != 0 && duration % size == 0) return fmt::format("{}({})", unit, duration / size);
  return literal(Value::integer(duration), I64).text;
}

Code binary(const Code& left, std::string_view sign, const Code& right, Scalar type) {
  const Binding own = binding_of(sign);
  // Few readers know how the operators on bits rank among the others.
  const bool is_obscure = own == Binding::Bits || own == Binding::Comparison;
  const auto side = [&](const Code& code, bool is_left) {
    const bool needs_brackets = code.binding < own || (code.binding == own && (!is_left || is_obscure)) ||
                                (own == Binding::Bits && code.binding < Binding::Cast) ||
                                (own == Binding::Or && code.binding == Binding::And);
    // After `as u8`, a `<` would open the type's arguments.
    const bool is_misread =
        is_left && sign.starts_with('<') && sign != "<=" && code.binding < Binding::Unary &&
        code.text.find(" as ", code.text.size() - std::min<std::size_t>(code.text.size(), 9)) != std::string::npos;
    const bool is_chain = code.binding == own && own <= Binding::And;
    return (needs_brackets && !is_chain) || is_misread ? "(" + code.text + ")" : code.text;
  };
  const bool lacks_type = left.value.known() && (right.value.known() || sign == "<<" || sign == ">>");
  return {fmt::format("{} {} {}", side(lacks_type ? left.typed() : left, true), sign, side(right, false)), type, own};
}

Code unary(std::string_view sign, const Code& operand) {
  const Code inner = operand.typed();
  const bool is_doubled = inner.text.starts_with(sign) && sign == "-";
  return {std::string(sign) + inner.bound(is_doubled ? Binding::Primary : Binding::Unary), operand.type,
          Binding::Unary};
}

Code call(const std::string& function, const Texts& arguments, Scalar type) {
  return {function + "(" + joined(arguments) + ")", type};
}

Code method(const Code& receiver, const std::string& name, const Texts& arguments, Scalar type) {
  return call(receiver.typed().bound(Binding::Primary) + "." + name, arguments, type);
}

Code mapped(const Code& array, const std::string& item, const Code& made) {
  const std::size_t bracket = made.text.find('(');
  const bool is_one_call = bracket != std::string::npos && made.text.substr(bracket) == "(" + item + ")";
  return method(array, "map", {is_one_call ? made.text.substr(0, bracket) : "|" + item + "| " + made.text}, Compound);
}

Code cast(const Code& code, Scalar to) {
  if (code.type == to) return code;
  if (to == Bool) {
    if (code.value.known()) return {truth_text(code.value != Value::integer(0))};
    return binary(code, "!=", literal(Value::integer(0), code.type), Bool);
  }
  if (code.type == Bool && (code.text == "true" || code.text == "false"))
    return literal(Value::boolean(code.text == "true"), to);
  if (code.value.known() && (is_float(to) || holds(to, {code.value, code.value})) && code.type != F32)
    return literal(code.value, to);
  if (is_lossless(code.type, to)) return call(name_of(to) + "::from", {code.typed().text}, to);
  return {code.typed().bound(Binding::Cast) + " as " + name_of(to), to, Binding::Cast};
}

} // namespace archec::embassy
