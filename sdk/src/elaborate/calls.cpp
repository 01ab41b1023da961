// Calls of the model's functions and the built-in ones, casts, and struct values.
#include "base/units.hpp"
#include "base/words.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/observations.hpp"
#include "elaborate/paths.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Type::Kind;
using Arguments = std::span<const model::Expr>;
namespace types = sys::types;

/// Stands for a call that has had its error.
Expr failed_call(const Scope& scope, const model::Expr& expr) {
  check_arguments(scope, Arguments(expr.operands).subspan(1));
  return {.where = expr.where};
}

Expr call_of(const Scope& scope, Op op, sys::FunctionId id, const sys::Function& function, const model::Expr& expr) {
  const std::vector<std::string> names = names_in(std::span(function.body.locals).first(function.parameters));
  const auto [given, mistaken] =
      match_arguments(scope, Arguments(expr.operands).subspan(1), names, function.name, "parameter",
                      [&](std::size_t i) { return scope.cx.notes.member_of(function.where, names[i]); });
  std::vector<Expr> arguments(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const sys::TypeId type = function.body.locals[i].type;
    if (given[i] != nullptr)
      arguments[i] = stored_value(scope, value(scope, *given[i], type), type);
    else if (!mistaken)
      scope.cx.error("wrong-arguments", expr.where,
                     fmt::format("`{}` needs a value for `{}`", function.name, names[i]));
  }
  // A case is there to run the function: folded, it would show no value and count for no coverage.
  if (scope.place == Place::Case && function.result != types::invalid && std::ranges::none_of(arguments, is_invalid))
    return {
        .op = op, .type = function.result, .index = id.index(), .operands = std::move(arguments), .where = expr.where};
  return make(scope.cx, op, function.result, expr.where, std::move(arguments), id.index());
}

Expr call_of_part(const Scope& scope, sys::PartId part, const model::Expr& expr) {
  if (!part) return failed_call(scope, expr);
  if (scope.place != Place::Case)
    return scope.cx.error("misplaced", expr.where, "only a test case can call a part's function",
                          "a function at top level can be used anywhere");
  const auto& functions = scope.cx.system.component_of(part).functions;
  const sys::FunctionId id = require(scope.cx, functions, "function", last_name(expr.operands[0]));
  if (!id) return failed_call(scope, expr);
  Expr result = call_of(scope, Op::CallPart, id, functions[id], expr);
  if (!is_invalid(result)) result.value = Value::integer(part.index());
  return result;
}

Expr struct_value(const Scope& scope, sys::TypeId id, const model::Expr& expr) {
  const sys::Type& type = scope.cx.type(id);
  const auto declared = [&](std::size_t i) {
    return scope.cx.notes.declared_in(scope.cx.system, id, type.members[i].name);
  };
  const Arguments arguments = Arguments(expr.operands).subspan(1);
  const auto given = match_arguments(scope, arguments, names_in(type.members), type.name, "member", declared).values;
  std::vector<Expr> members;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const sys::TypeId member = type.members[i].type;
    members.push_back(given[i] != nullptr ? value_as(scope, *given[i], member)
                                          : literal(zero_of(scope.cx, member), member, expr.where));
  }
  return make(scope.cx, Op::List, id, expr.where, std::move(members));
}

template <Op op>
Expr extreme(const Scope& scope, Arguments arguments, Location where) {
  if (arguments.size() == 1) return value(scope, arguments[0]);
  // By halves, so that many arguments do not nest deep.
  Expr first = extreme<op>(scope, arguments.first(arguments.size() / 2), where);
  return arithmetic(scope, op, std::move(first), extreme<op>(scope, arguments.subspan(arguments.size() / 2), where),
                    where);
}

Expr clamp(const Scope& scope, Arguments arguments, Location where) {
  return arithmetic(scope, Op::Min, extreme<Op::Max>(scope, arguments.first(2), where), value(scope, arguments[2]),
                    where);
}

Expr absolute(const Scope& scope, Arguments arguments, Location where) {
  Context& cx = scope.cx;
  Expr number = value(scope, arguments[0]);
  const sys::Type& type = cx.type_of(number);
  if (type.kind == Kind::Duration) return make(cx, Op::Abs, types::duration, where, std::move(number));
  const sys::TypeId result = with_unit(cx, type.kind == Kind::Real ? types::real : types::integer, type.unit);
  return make(cx, Op::Abs, result, where, convert(scope, std::move(number), result));
}

template <Op op>
Expr of_real(const Scope& scope, Arguments arguments, Location where) {
  return make(scope.cx, op, op == Op::Sqrt ? types::real : types::boolean, where,
              value_as(scope, arguments[0], types::real));
}

Expr length(const Scope& scope, Arguments arguments, Location where) {
  Expr list = value(scope, arguments[0]);
  const sys::Type& type = scope.cx.type_of(list);
  if (type.kind == Kind::Array) return literal(Value::integer(type.length), types::integer, where);
  if (!is_invalid(list) && type.kind != Kind::Sequence && type.kind != Kind::Text)
    return scope.cx.error("type-mismatch", list.where, fmt::format("{} has no length", described(scope.cx, list.type)));
  return make(scope.cx, Op::Length, types::integer, where, std::move(list));
}

struct BuiltIn {
  std::string_view name;
  std::size_t least;
  std::size_t most;
  Expr (*build)(const Scope&, Arguments, Location);
};

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();
constexpr std::array built_ins{
    BuiltIn{"min", 2, any_number, extreme<Op::Min>},
    BuiltIn{"max", 2, any_number, extreme<Op::Max>},
    BuiltIn{"abs", 1, 1, absolute},
    BuiltIn{"clamp", 3, 3, clamp},
    BuiltIn{"sqrt", 1, 1, of_real<Op::Sqrt>},
    BuiltIn{"isfinite", 1, 1, of_real<Op::IsFinite>},
    BuiltIn{"len", 1, 1, length},
};

Expr wrong_count(Context& cx, const model::Name& name, std::size_t least, bool or_more = false) {
  return cx.error("wrong-arguments", name.where,
                  fmt::format("`{}` takes {}{}", name.text, or_more ? "at least " : "", counted(least, "argument")));
}

Expr unknown_function(const Scope& scope, const model::Name& name) {
  static const std::set<std::string> actions{"send", "raise", "goto", "print", "wait"};
  if (actions.contains(name.text))
    return scope.cx.error("misplaced", name.where, fmt::format("`{}` is an action, and gives no value", name.text),
                          name.text == "wait" ? "write `await wait(...)`, in a task" : "");
  return scope.cx.unresolved("function", name, [&] {
    std::vector<std::string> names = scope.observes() ? observer_names() : std::vector<std::string>();
    if (scope.component != nullptr)
      for (const sys::Function& function : scope.component->functions) names.push_back(function.name);
    for (const BuiltIn& built_in : built_ins) names.emplace_back(built_in.name);
    names.insert(names.end(), actions.begin(), actions.end());
    return scope.cx.functions.names(std::move(names));
  });
}

Expr call_by_name(const Scope& scope, const model::Name& name, const model::Expr& expr) {
  Context& cx = scope.cx;
  const Arguments arguments = Arguments(expr.operands).subspan(1);
  if (const sys::FunctionId own =
          scope.component != nullptr ? scope.component->functions.find(name.text) : sys::FunctionId()) {
    cx.notes.use(name.where, scope.component->functions[own].where);
    if (scope.contract != nullptr)
      scope.contract->not_checkable = fmt::format("it calls the component's `{}`", name.text);
    return call_of(scope, Op::CallOwn, own, scope.component->functions[own], expr);
  }
  if (auto* entry = cx.functions.find(scope.prefix, name.text)) {
    const sys::FunctionId id = used_function(scope, *entry, name.where);
    return id ? call_of(scope, Op::Call, id, cx.system.functions[id], expr) : failed_call(scope, expr);
  }
  if (const auto* known = std::ranges::find(built_ins, name.text, &BuiltIn::name); known != built_ins.end()) {
    if (arguments.size() < known->least || arguments.size() > known->most)
      return wrong_count(cx, name, known->least, known->most == any_number);
    return known->build(scope, arguments, expr.where);
  }
  if (std::ranges::count(observer_names(), name.text) > 0)
    return arguments.size() == 1 ? observer(scope, name, arguments[0], expr.where) : wrong_count(cx, name, 1);
  const sys::TypeId type = find_type(scope, name);
  if (!type) unknown_function(scope, name);
  if (!type || type == types::invalid) return failed_call(scope, expr);
  if (cx.type(type).kind == Kind::Struct) return struct_value(scope, type, expr);
  return arguments.size() == 1 ? cast(scope, value(scope, arguments[0], type), type, expr.where)
                               : wrong_count(cx, name, 1);
}

} // namespace

Expr call(const Scope& scope, const model::Expr& expr) {
  const model::Expr& callee = expr.operands[0];
  if (callee.op == model::Op::Member && scope.observes())
    if (const std::optional<sys::PartId> part = find_part(scope, callee.operands[0]))
      return call_of_part(scope, *part, expr);
  if (const std::optional<model::Name> name = dotted(callee)) return call_by_name(scope, *name, expr);
  if (callee.op == model::Op::Invalid) return {.where = expr.where};
  return scope.cx.error("type-mismatch", callee.where, "this is not a function");
}

std::vector<std::string> built_in_functions(const Scope& scope) {
  std::vector<std::string> names = scope.observes() ? observer_names() : std::vector<std::string>();
  for (const BuiltIn& built_in : built_ins) names.emplace_back(built_in.name);
  if (scope.routine == nullptr || scope.place == Place::Function) return names;
  names.insert(names.end(), {"send", "print"});
  if (scope.place == Place::Component) names.insert(names.end(), {"raise", "goto"});
  return names;
}

MatchedArguments match_arguments(const Scope& scope, Arguments arguments, const std::vector<std::string>& names,
                                 std::string_view owner, std::string_view what,
                                 const std::function<Location(std::size_t)>& declared) {
  Context& cx = scope.cx;
  MatchedArguments matched{.values = std::vector<const model::Expr*>(names.size())};
  std::size_t next = 0;
  for (const model::Expr& argument : arguments) {
    const bool named = argument.op == model::Op::Named;
    const auto position =
        named ? static_cast<std::size_t>(std::ranges::find(names, argument.text) - names.begin()) : next++;
    if (named && cx.notes && position < names.size()) cx.notes.use_first(argument.where, declared(position));
    if ((named || argument.op == model::Op::Name) && cx.notes.seeks(argument.text))
      for (std::size_t i = 0; i < names.size(); ++i) cx.notes.offer(argument.text, what, names[i], declared(i));
    if (position < names.size() && matched.values[position] == nullptr) {
      matched.values[position] = named ? argument.operands.data() : &argument;
      continue;
    }
    matched.mistaken = true;
    check_arguments(scope, {&argument, 1});
    if (position < names.size())
      cx.error("wrong-arguments", argument.where, fmt::format("`{}` is given twice", names[position]));
    else if (named && what == "field")
      cx.no_field(owner, argument_name(argument), [&] { return names; });
    else if (named)
      cx.unresolved(what, argument_name(argument), names);
    else if (position == names.size() && argument.op != model::Op::Invalid)
      cx.error("wrong-arguments", argument.where, fmt::format("`{}` has only {}", owner, counted(names.size(), what)));
  }
  return matched;
}

void check_arguments(const Scope& scope, Arguments arguments) {
  for (const model::Expr& argument : arguments)
    value(scope, argument.op == model::Op::Named ? argument.operands[0] : argument, types::invalid);
}

} // namespace archec::elaborate
