// `print`, which says in C just what it says in the simulator.
#include "code/body.hpp"

#include "program/expressions.hpp"

namespace archec::c {

using prog::Expr;
using Kind = sys::Type::Kind;

void Body::print(const prog::Statement& statement) {
  out_.include("arche_print.h");
  // An error is told of before the line starts.
  std::vector<Expr> values;
  values.reserve(statement.operands.size());
  for (const Expr& value : statement.operands) values.push_back(codegen::may_fail(value) ? held(value) : value);
  std::string waiting;
  for (const Expr& value : values) {
    if (&value != values.data()) waiting += ' ';
    print_value(value, waiting);
  }
  print_text(waiting);
  out_.line(R"(arche_on_print("\n");)");
}

void Body::print_text(std::string& waiting) {
  if (!waiting.empty()) out_.line("arche_on_print({});", string_literal(waiting));
  waiting.clear();
}

void Body::print_value(const Expr& value, std::string& waiting) {
  const sys::Type& type = model_[value.type];
  if (value.is_constant()) {
    waiting += model_.text_of(value.type, value.value);
  } else if (model_.is_compound(value.type)) {
    waiting += type.is_list() ? "[" : type.name + "(";
    for (std::size_t i = 0; i < model_.pieces_in(value.type); ++i) {
      Expr inner = piece(model_, value, i);
      inner.type = model_.is_compound(inner.type) ? inner.type : model_.piece_of(value.type, i);
      print_value(inner, waiting += i > 0 ? ", " : "");
    }
    waiting += type.is_list() ? "]" : ")";
  } else {
    print_text(waiting);
    print_scalar(value);
  }
}

void Body::print_scalar(const Expr& value) {
  const sys::Type& type = model_[value.type];
  if (type.kind == Kind::Text) return out_.line("arche_on_print({});", expressions_.as(value, Scalar::Text));
  if (type.kind == Kind::Bool)
    return out_.line(R"(arche_on_print({} ? "True" : "False");)", expressions_.condition(value).operand());
  if (is_real(value)) return out_.line("arche_on_print_real({});", expressions_.as(value, Scalar::Double));
  if (type.kind == Kind::Duration) return out_.line("arche_print_duration({});", expressions_.as(value, Scalar::I64));
  const bool has_sign = value.range.low < Value::integer(0);
  const Scalar wide = has_sign ? Scalar::I64 : Scalar::U64;
  const std::string number = expressions_.as(value, wide);
  const std::string printing = fmt::format("arche_print_{}({});", has_sign ? "signed" : "unsigned", number);
  if (type.kind != Kind::Enum) return out_.put(printing);
  out_.open("switch ({})", number);
  std::set<Value, decltype([](const Value& a, const Value& b) { return a < b; })> seen;
  for (const sys::Label& label : type.labels) {
    if (!value.range.contains(label.value) || !seen.insert(label.value).second) continue;
    out_.begin_case(literal(label.value, wide).text);
    out_.line("arche_on_print({});", string_literal(label.name));
    out_.end_case();
  }
  out_.begin_case("");
  out_.put(printing);
  out_.end_case();
  out_.close();
}

} // namespace archec::c
