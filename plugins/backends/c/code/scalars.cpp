#include "code/scalars.hpp"

#include <cmath>

namespace archec::c {
namespace {

using Form = Code::Form;

/// 0 for unsigned, 1 for signed, and so on.
int kind_of(Scalar type) {
  if (is_integer(type)) return is_unsigned(type) ? 0 : 1;
  return static_cast<int>(type == Scalar::Single ? Scalar::Double : type);
}

std::string real_text(double real, Scalar type) {
  const char* const suffix = type == Scalar::Single ? "f" : "";
  if (!std::isfinite(real))
    return fmt::format("({}.0{} / 0.0{})", std::isnan(real) ? 0 : (real < 0 ? -1 : 1), suffix, suffix);
  const std::string digits =
      type == Scalar::Single ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix;
}

std::string integer_text(const Value& value, Scalar type) {
  for (const Scalar wide : {Scalar::I32, Scalar::I64, Scalar::U32, Scalar::U64}) {
    const std::string name = fmt::format("{}INT{}", is_unsigned(wide) ? "U" : "", bits_of(wide));
    if (is_unsigned(wide) != is_unsigned(type)) continue;
    if (value == limits_of(wide).high) return name + "_MAX";
    if (value == limits_of(wide).low && !is_unsigned(wide))
      return wide == Scalar::I32 ? "INT32_MIN" : "(-INT64_MAX - 1)";
  }
  return to_text(value) + (is_unsigned(type) ? "u" : "");
}

} // namespace

std::string name_of(Scalar type) {
  if (is_integer(type)) return fmt::format("{}int{}_t", is_unsigned(type) ? "u" : "", bits_of(type));
  if (type == Scalar::Bool) return "bool";
  return type == Scalar::Text ? "const char *" : (type == Scalar::Single ? "float" : "double");
}

unsigned bits_of(Scalar type) { return 8U << (static_cast<unsigned>(type) % 4); }

Range limits_of(Scalar type) {
  return sys::limits_of({.kind = sys::Type::Kind::Integer,
                         .bits = static_cast<std::uint8_t>(bits_of(type)),
                         .is_signed = !is_unsigned(type)});
}

Scalar promoted(Scalar type) { return bits_of(type) == 64 ? type : (is_unsigned(type) ? Scalar::U32 : Scalar::I32); }

std::string suffix_of(Scalar type) { return fmt::format("_{}{}", is_unsigned(type) ? 'u' : 'i', bits_of(type)); }

bool holds(Scalar type, const Range& range) {
  return is_integer(type) && limits_of(type).contains(range.low) && limits_of(type).contains(range.high);
}

Scalar narrowest(const Range& range) {
  using enum Scalar;
  for (const Scalar type : {U8, I8, U16, I16, U32, I32, I64})
    if (holds(type, range)) return type;
  return U64;
}

Code literal(const Value& value, Scalar type) {
  if (!is_integer(type)) return {real_text(value.as_real(), type), type};
  return {integer_text(value, type), type, Form::Literal, value};
}

std::string duration_text(Nanoseconds duration) {
  const std::string number = integer_text(Value::integer(duration), Scalar::I64);
  return duration == 0 ? number : number + " " + remark(format_duration(duration));
}

Code binary(const Code& left, std::string_view sign, const Code& right, Scalar type) {
  return {fmt::format("{} {} {}", left.operand(), sign, right.operand()), type, Form::Composite};
}

Code negative(const Code& number) {
  return {"-" + (number.text.starts_with('-') ? "(" + number.text + ")" : number.operand()), number.type};
}

Code call(const std::string& function, const Texts& arguments, Scalar type) {
  return {function + "(" + joined(arguments) + ")", type};
}

Code cast(Source& out, Code code, Scalar to) {
  if (code.type == to && code.form != Form::Label) return code;
  if (code.form == Form::Literal && to != Scalar::Bool) return literal(code.value, to);
  if (to == Scalar::Bool) return binary(code, "!=", literal(Value::integer(0), code.type), to);
  if (code.type == Scalar::Bool)
    return {fmt::format("{} ? {} : {}", code.operand(), literal(Value::integer(1), to).text,
                        literal(Value::integer(0), to).text),
            to, Form::Composite};
  const bool only_narrows = kind_of(code.type) == kind_of(to) && code.type > to;
  if (code.form == Form::Composite && !only_narrows && is_integer(code.type)) {
    out.include("arche_math.h");
    code = call("arche" + suffix_of(promoted(code.type)), {code.text}, code.type);
  }
  return {fmt::format("({}){}", name_of(to), code.operand()), to};
}

Code passed(Source& out, Code code, Scalar to) {
  const bool widens =
      code.form == Form::Simple && is_integer(to) && kind_of(code.type) == kind_of(to) && code.type < to;
  return widens ? code : cast(out, std::move(code), to);
}

} // namespace archec::c
