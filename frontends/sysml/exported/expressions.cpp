#include "exported/reader.hpp"

#include "names/library.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using Kind = Term::Kind;

/// `body.SPEED` as Arche reads it. Only the prefix is split, since an own name may hold dots too.
Expr qualified(const Name& name, std::size_t own_size) {
  if (name.text.size() <= own_size) return named(name);
  const std::string prefix = name.text.substr(0, name.text.size() - own_size - 1);
  return member(qualified({prefix, name.where}, prefix.size() - (prefix.rfind('.') + 1)),
                {name.text.substr(prefix.size() + 1), name.where});
}

Expr quantity(const Term& term) {
  const Term& amount = term.operands[0];
  const Term& unit = term.operands[1];
  if (amount.kind != Kind::Number || !unit.is_path())
    throw Unfit{"a quantity is one number and one unit here", term.span.where};
  if (const std::optional<Nanoseconds> length = length_of(unit)) return duration(amount, *length, term.span.where);
  Expr made = number(amount);
  made.unit = unit.text;
  return made;
}

const Term& only_argument(const Term& call) {
  if (call.operands.size() != 2)
    throw Unfit{fmt::format("`{}` takes one argument", call.operands[0].text), call.span.where};
  return call.operands[1];
}

} // namespace

Expr ExportReader::expression(const Term& term, const Element& scope) {
  const Location where = term.span.where;
  switch (term.kind) {
  case Kind::Name:
  case Kind::Qualified:
  case Kind::Member: return feature(term, scope);
  case Kind::Index: return item_at(expression(term.operands[0], scope), expression(term.operands[1], scope), where);
  case Kind::Call: return invocation(term, scope);
  case Kind::Number: return number(term);
  case Kind::Text: return {.op = Op::Text, .where = where, .text = term.text};
  case Kind::Truth: return truth(term.text == "true", where);
  case Kind::Quantity: return quantity(term);
  case Kind::Operator: return operator_of(term, scope);
  case Kind::List: {
    Expr array{.op = Op::Array, .where = where};
    for (const Term& item : term.operands) array.operands.push_back(expression(item, scope));
    return array;
  }
  case Kind::Named:
  case Kind::Other: break;
  }
  throw Unfit{fmt::format("archec has no `{}` in an expression", term.text), where};
}

Expr ExportReader::feature(const Term& term, const Element& scope) {
  const Element* meant = names_.resolve(term, scope);
  const Location where = term.span.where;
  if (meant != nullptr && meant->kind == "payload") return named({"msg", where});
  const Element* owner = term.operands.empty() ? nullptr : names_.resolve(term.operands[0], scope);
  if (term.kind == Kind::Member && owner != nullptr && owner->is_usage({"item"}))
    return port_field(term, scope, *owner);
  if (meant != nullptr && meant->is_usage({"item"}) && !meant->types.empty()) {
    const Name message{reference(meant->types[0], *meant->owner).text, where};
    return term.kind == Kind::Member ? member(expression(term.operands[0], scope), message) : named(message);
  }
  const Name name = reference(term, scope);
  const bool is_label = owner != nullptr && owner->kind == "enum" && owner->is_definition();
  if (term.kind == Kind::Member || is_label) return member(expression(term.operands[0], scope), name);
  return qualified(name, meant == nullptr ? name.text.size() : own_name(*meant).text.size());
}

/// A clause names the message only where the field's name alone would mean more.
Expr ExportReader::port_field(const Term& term, const Element& scope, const Element& item) {
  const Term& through = term.operands[0];
  const Element* port = through.kind == Kind::Member ? names_.resolve(through.operands[0], scope) : item.owner;
  const auto has_it = [&](const Element* other) {
    return other != &item && other->is_usage({"item"}) && names_.member(*other, term.text) != nullptr;
  };
  const Name field = reference(term, scope);
  if (std::ranges::any_of(names_.members(*port), has_it) || names_.look_up(field.text, *item.owner->owner) != nullptr)
    return member(expression(through, scope), field);
  return through.kind == Kind::Member ? member(expression(through.operands[0], scope), field) : named(field);
}

Expr ExportReader::invocation(const Term& term, const Element& scope) {
  static const std::map<std::string_view, std::pair<Op, std::size_t>> operators = {
      {"quotient", {Op::Divide, 2}},     {"mod", {Op::Modulo, 2}},    {"bitAnd", {Op::BitAnd, 2}},
      {"bitOr", {Op::BitOr, 2}},         {"bitXor", {Op::BitXor, 2}}, {"bitNot", {Op::Complement, 1}},
      {"shiftLeft", {Op::ShiftLeft, 2}}, {"inRange", {Op::In, 3}},    {"shiftRight", {Op::ShiftRight, 2}}};
  const Location where = term.span.where;
  const Element* callee = names_.resolve(term.operands[0], scope);
  const std::string_view built_in = callee == nullptr || is_from_library(callee) ? term.operands[0].text.c_str() : "";
  if (built_in == "isIn") return operation(Op::InOwnState, where, {path(only_argument(term), scope)});
  if (built_in == "arche" && only_argument(term).kind == Kind::Text) return embedded_.expression(term.operands[1]);
  if (built_in == "inWords" || built_in == "implicit") return expression(only_argument(term), scope);

  std::vector<Expr> arguments;
  for (const Term& given : std::span(term.operands).subspan(1)) {
    const bool is_named = given.kind == Kind::Named;
    Expr value = expression(is_named ? given.operands[0] : given, scope);
    const Element* parameter = is_named && callee != nullptr ? names_.member(*callee, given.text) : nullptr;
    const Name name{parameter != nullptr ? own_name(*parameter).text : given.text, given.span.where};
    arguments.push_back(is_named ? argument(name, std::move(value)) : std::move(value));
  }
  const auto known = operators.find(built_in);
  if (known == operators.end()) {
    arguments.insert(arguments.begin(), feature(term.operands[0], scope));
    return operation(Op::Call, where, std::move(arguments));
  }
  const auto [op, count] = known->second;
  if (arguments.size() != count) throw Unfit{fmt::format("`{}` takes {} arguments", built_in, count), where};
  if (op != Op::In) return operation(op, where, std::move(arguments));
  return operation(op, where, {arguments[0], operation(Op::Range, where, {arguments[1], arguments[2]})});
}

Expr ExportReader::operator_of(const Term& term, const Element& scope) {
  const Term& left = term.operands[0];
  if (term.text == "as" && term.operands.size() == 2) {
    if (left.kind != Kind::Call || left.operands[0].text != "cast") return expression(left, scope);
    Name type = reference(term.operands[1], scope);
    if (names_.resolve(term.operands[1], scope) == nullptr)
      type.text = type.text == "Boolean" ? "bool" : type.text == "DurationValue" ? "duration" : type.text;
    return operation(Op::Call, term.span.where, {named(type), expression(only_argument(left), scope)});
  }
  std::vector<Expr> operands;
  operands.reserve(term.operands.size());
  for (const Term& operand : term.operands) operands.push_back(expression(operand, scope));
  if (term.text == "/" && is_integer(left, scope) && is_integer(term.operands[1], scope))
    return fraction(std::move(operands[0]), std::move(operands[1]), term.span.where);
  return operation(term, std::move(operands));
}

/// An export divides integers with `quotient`, so a `/` between two is a user's, and means what it does in SysML.
bool ExportReader::is_integer(const Term& term, const Element& scope) {
  if (term.kind == Kind::Number) return !number(term).value.is_real();
  if (term.kind == Kind::Operator && is_among(term.text, {"+", "-", "*"}))
    return std::ranges::all_of(term.operands, [&](const Term& operand) { return is_integer(operand, scope); });
  const Element* meant = names_.resolve(term, scope);
  if (meant == nullptr || metadata_of(*meant, "Layout") != nullptr || metadata_of(*meant, "Values") != nullptr)
    return false;
  return std::ranges::any_of(names_.outside_generals(*meant),
                             [](const Term* type) { return scalar_type(*type) == "i64"; });
}

} // namespace archec::sysml
