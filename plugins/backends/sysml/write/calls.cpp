// Calls, casts, and the values of structs and messages.
#include "write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::sysml {
namespace {

using namespace model;
using Arguments = std::span<const Expr>;

/// SysML takes them all by name or all by order.
std::string spell_arguments(const Scope& scope, const std::vector<Argument>& arguments, bool by_name) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const auto& [name, type, value] : arguments)
    texts.push_back((by_name ? scope.name(*name) + " = " : "") + spell(scope, *value, typing_of(scope, type)).text);
  return fmt::format("({})", fmt::join(texts, ", "));
}

bool has_names(Arguments arguments) { return std::ranges::count(arguments, Op::Named, &Expr::op) > 0; }

std::optional<Spelt> invocation(const Scope& scope, const std::string& callee, const Declared<Function>& function,
                                Arguments arguments) {
  const std::optional<std::vector<Argument>> matched = match(arguments, parameters_of(function));
  if (!matched || !function->result) return std::nullopt;
  return Spelt{.text = callee + spell_arguments(scope, *matched, has_names(arguments)),
               .type = typing_of(scope, {&*function->result, function.package})};
}

std::optional<Spelt> built_in(const Scope& scope, const std::string& name, std::size_t arity, Arguments arguments) {
  if (arguments.size() != arity || has_names(arguments)) return std::nullopt;
  std::vector<std::string> texts;
  bool is_real = name == "sqrt";
  for (const Expr& argument : arguments) {
    const Spelt spelt = spell(scope, argument);
    texts.push_back(spelt.text);
    is_real = is_real || spelt.type.is_real;
  }
  return Spelt{.text = fmt::format("{}({})", scope.library(name), fmt::join(texts, ", ")),
               .type = {.is_real = is_real && name != "len" && name != "isfinite"}};
}

std::optional<Spelt> construction(const Scope& scope, const std::string& name, Arguments arguments) {
  const Directory& directory = scope.all.directory;
  const std::optional<std::string> type = spell_type_name(scope, name);
  const TypeRef written{.name = {name}};
  const Declared<TypeRef> basic = underlying(directory, {&written, &scope.package});
  if (!type || !basic || !basic->lengths.empty()) return std::nullopt;
  if (const Declared<Struct> made = directory.structs.find(*basic.package, basic->name.text)) {
    const std::optional<std::string> text = spell_new(scope, *type, {&made->members, made.package}, arguments);
    return text ? std::optional(Spelt{*text}) : std::nullopt;
  }
  if (arguments.size() != 1 || has_names(arguments)) return std::nullopt;
  // SysML's `as` converts nothing, and only tells the type of the result.
  return Spelt{fmt::format("{}({}) as {}", scope.library("cast"), spell(scope, arguments[0]).text, *type),
               Binding::Choice,
               {.is_real = typing_of(scope, basic).is_real}};
}

} // namespace

std::optional<std::vector<Argument>> match(Arguments arguments, const std::vector<Argument>& takers) {
  std::vector<Argument> matched;
  auto next = takers.begin();
  for (const Expr& argument : arguments) {
    const bool is_named = argument.op == Op::Named;
    const auto has_name = [&](const Argument& taker) { return taker.name->text == argument.text; };
    const auto taker = is_named ? std::ranges::find_if(takers, has_name) : next;
    if (taker == takers.end()) return std::nullopt;
    if (!is_named) ++next;
    matched.push_back({taker->name, taker->type, is_named ? argument.operands.data() : &argument});
  }
  return matched;
}

std::vector<Argument> parameters_of(const Declared<Function>& function) {
  std::vector<Argument> takers;
  for (const Variable& parameter : function->parameters)
    takers.push_back({&parameter.name, {parameter.type ? &*parameter.type : nullptr, function.package}});
  return takers;
}

std::optional<std::string> spell_new(const Scope& scope, const std::string& type,
                                     const Declared<std::vector<Field>>& fields, Arguments arguments) {
  if (!fields) return std::nullopt;
  std::vector<Argument> takers;
  for (const Field& field : *fields.declaration) takers.push_back({&field.name, {&field.type, fields.package}});
  const std::optional<std::vector<Argument>> matched = match(arguments, takers);
  if (!matched) return std::nullopt;
  return "new " + type + spell_arguments(scope, *matched, true);
}

std::optional<Spelt> spell_call(const Scope& scope, const Expr& call) {
  static const std::map<std::string, std::size_t> arities{{"min", 2},  {"max", 2},      {"abs", 1}, {"clamp", 3},
                                                          {"sqrt", 1}, {"isfinite", 1}, {"len", 1}};
  const std::string name = dotted(call.operands[0]);
  const Arguments arguments = Arguments(call.operands).subspan(1);
  if (scope.members != nullptr && scope.members->functions.contains(name)) {
    const Declared<Function> own = scope.members->functions.at(name);
    if (scope.members->in_arche.contains(&own->name) || (scope.callee != nullptr && scope.callee->has(name)))
      return std::nullopt;
    return invocation(scope, scope.name(own->name), own, arguments);
  }
  if (const Declared<Function> function = scope.all.directory.functions.find(scope.package, name))
    return invocation(scope, scope.reference(function->name, *function.package), function, arguments);
  if (const auto known = arities.find(name); known != arities.end())
    return built_in(scope, name, known->second, arguments);
  return construction(scope, name, arguments);
}

} // namespace archec::sysml
