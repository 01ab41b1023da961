// `print`, which says in Rust just what it says in the simulator.
#include "code/body.hpp"

#include "codegen/expressions.hpp"
#include "program/expressions.hpp"

namespace archec::embassy {

using prog::Expr;

void Format::add(std::string_view plain) {
  for (const char c : plain) text.append(c == '{' || c == '}' ? 2 : 1, c);
}

void Body::print(const prog::Statement& statement) {
  Format format;
  for (const Expr& value : statement.operands) {
    if (&value != statement.operands.data()) format.add(" ");
    // Its index would be checked anew for each piece.
    describe(codegen::may_fail(value) ? held(value, "value") : value, format);
  }
  out_.line("{}.print(format_args!({}));", host(), format.all());
}

void Body::describe(const Expr& value, Format& format) {
  const sys::Type& type = model_[value.type];
  if (value.is_constant()) return format.add(model_.text_of(value.type, value.value));
  if (!model_.is_compound(value.type)) {
    format.text += "{}";
    return format.arguments.push_back(shown(value));
  }
  format.add(type.is_list() ? "[" : type.name + "(");
  for (std::size_t i = 0; i < model_.pieces_in(value.type); ++i) {
    Expr inner = codegen::piece_of(model_, value, i);
    if (!model_.is_compound(inner.type)) inner.type = model_.piece_of(value.type, i);
    format.add(i > 0 ? ", " : "");
    describe(inner, format);
  }
  format.add(type.is_list() ? "]" : ")");
}

/// A scalar or a text, as something that implements Display.
std::string Body::shown(const Expr& value) {
  const auto wrapped = [&](const char* kind, Scalar type) {
    return embassy::call(kind, {expressions_.as(value, type).text}, type).text;
  };
  if (is_real(value)) return wrapped("text::Real", Scalar::F64);
  switch (model_[value.type].kind) {
  case sys::Type::Kind::Bool: return wrapped("text::Truth", Scalar::Bool);
  case sys::Type::Kind::Duration: return wrapped("text::Duration", Scalar::I64);
  case sys::Type::Kind::Enum: types_.show(value.type); return expressions_.as(value, value.type).text;
  case sys::Type::Kind::Text: return expressions_.value(value).text;
  default: break;
  }
  const Code number = expressions_.value(value);
  return (is_integer(number.type) ? number : types_.as(number, narrowest(value.range))).typed().text;
}

} // namespace archec::embassy
