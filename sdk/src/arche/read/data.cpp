// Types, constants and variables.
#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

Label read_label(Cursor& in) {
  Label label{.name = in.at_string() ? in.string("a label") : in.new_name("the name of a value"), .doc = in.doc()};
  if (in.accept_joint("=")) label.value = parse_expression(in);
  return label;
}

} // namespace

TypeRef read_type_name(Cursor& in) {
  TypeRef type{.name = in.dotted_name("a type")};
  while (in.at("[")) {
    if (type.lengths.size() == Cursor::max_nesting)
      in.fail(in.here(), "this array has too many dimensions", "give it fewer");
    if (!in.next().is("]")) {
      type.lengths.push_back(read_count(in));
      continue;
    }
    in.close(in.open());
    type.lengths.emplace_back();
  }
  return type;
}

void read_type_detail(Cursor& in, const Keyword& keyword, TypeRef& type) {
  if (keyword != "unit")
    in.set_once(keyword, type.range, parse_range(in));
  else
    in.set_once(keyword, type.unit, in.string("a unit").text);
}

TypeRef read_type(Cursor& in) {
  TypeRef type = read_type_name(in);
  const Words details = {"in", "range", "unit"};
  while (in.at(details)) read_type_detail(in, in.keyword(details), type);
  return type;
}

void read_values(Cursor& in, std::vector<Expr>& values, Words other_words) {
  const auto value = [&] { values.push_back(parse_range_or_value(in)); };
  if (!in.at("{")) {
    in.list(value, other_words);
    return;
  }
  const Location opening = in.here();
  const std::size_t before = values.size();
  in.block(value, Cursor::Separator::AlsoComma);
  if (values.size() > before) return;
  in.error(opening, "expected a value in this `{ }`, found none", "list at least one value or range");
  values.push_back({.where = opening});
}

Constant read_constant(Cursor& in) {
  Constant constant{.name = in.new_name("the constant's name"), .doc = in.doc()};
  if (in.accept(":")) constant.type = read_type(in);
  in.expect_joint("=");
  constant.value = parse_expression(in);
  return constant;
}

void read_labels(Cursor& in, std::vector<Label>& labels) {
  in.block(
      [&] {
        // A DBC file's word for a value may be any text, or none.
        in.at_string() ? labels.push_back(read_label(in)) : keep(labels, read_label(in));
        if (in.peek().is_name()) in.error(in.here(), "expected `,` between two values, found none", "add `,`");
        while (in.peek().is_name()) keep(labels, read_label(in));
      },
      Cursor::Separator::AlsoComma);
}

Enum read_enum(Cursor& in) {
  Enum declared{.name = in.new_name("the enum's name"), .doc = in.doc()};
  if (in.accept(":")) declared.type = read_type(in);
  read_labels(in, declared.labels);
  return declared;
}

TypeAlias read_alias(Cursor& in) {
  TypeAlias alias{.name = in.new_name("the type's name"), .doc = in.doc()};
  in.expect_joint("=");
  alias.type = read_type(in);
  return alias;
}

Variable read_variable(Cursor& in) {
  Variable variable{.name = in.new_name("a name"), .doc = in.doc()};
  if (in.accept(":"))
    variable.type = read_type(in);
  else if (!in.at("="))
    in.expected("`:` or `=`", "give it a type or a value, as in `count: u8` or `count = 0`");
  if (in.accept_joint("=") || (in.failed() && !variable.type)) variable.initial = parse_expression(in);
  return variable;
}

} // namespace archec::arche
