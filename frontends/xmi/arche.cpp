#include "arche.hpp"

#include "model/losses.hpp"

#include <fmt/core.h>

namespace archec::xmi {

std::string Names::unique(const std::string& wanted) {
  std::string name = wanted;
  while (!taken_.insert(name).second) name = fmt::format("{}_{}", wanted, ++repeats_[wanted] + 1);
  return name;
}

Name Names::unique(const Element& element, const std::string& if_unnamed) {
  return {unique(spelt(element.name, if_unnamed)), element.where};
}

std::string spelt(std::string_view name, const std::string& if_empty) {
  std::string text = model::as_name(name);
  std::ranges::replace(text, '.', '_');
  return text.empty() ? if_empty : text;
}

Expr named(const Name& name) { return {.op = Op::Name, .where = name.where, .text = name.text}; }

Expr integer(std::size_t value, Location where) {
  return {.op = Op::Number, .where = where, .text = std::to_string(value), .value = Value::unsigned_integer(value)};
}

Expr truth(bool value, Location where) { return {.op = Op::Bool, .where = where, .value = Value::boolean(value)}; }

Expr member(Expr whole, const std::string& name) {
  Expr made = operate(Op::Member, std::move(whole));
  made.text = name;
  return made;
}

Expr call(const Name& callee, std::vector<Expr> arguments) {
  arguments.insert(arguments.begin(), named(callee));
  return {.op = Op::Call, .where = callee.where, .operands = std::move(arguments)};
}

std::optional<Expr> joined(Op op, std::vector<Expr> terms) {
  std::optional<Expr> whole;
  for (Expr& term : terms) whole = whole ? operate(op, std::move(*whole), std::move(term)) : std::move(term);
  return whole;
}

model::Action perform(const Name& callee, std::vector<Expr> arguments) {
  return {.where = callee.where, .operands = {call(callee, std::move(arguments))}};
}

model::Action assign(const Name& variable, Expr value) {
  return {.kind = model::Action::Kind::Assign, .where = value.where, .operands = {named(variable), std::move(value)}};
}

model::Action only_if(Expr condition, model::Block body) {
  return {.kind = model::Action::Kind::If,
          .where = condition.where,
          .operands = {std::move(condition)},
          .body = std::move(body)};
}

bool has(const std::vector<Name>& names, const std::string& wanted) {
  return std::ranges::count(names, wanted, &Name::text) > 0;
}

void add_once(std::vector<Name>& names, const Name& name) {
  if (!has(names, name.text)) names.push_back(name);
}

} // namespace archec::xmi
