#include "elaborate/functions.hpp"

#include "elaborate/constants.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using sys::Action;

bool always_returns(const std::vector<Action>& block) {
  return std::ranges::any_of(block, [](const Action& action) {
    if (action.kind == Action::Kind::If) return always_returns(action.body) && always_returns(action.otherwise);
    return action.kind == Action::Kind::Return;
  });
}

bool has_mistake(const sys::Function& function) {
  bool found = function.result == sys::types::invalid ||
               std::ranges::count(function.body.locals, sys::types::invalid, &sys::Local::type) > 0;
  for_each_action(function.body.actions, [&](const Action& action) {
    found = found || std::ranges::count(action.operands, sys::types::invalid, &sys::Expr::type) > 0;
  });
  return found;
}

std::vector<const sys::Expr*> own_calls(const sys::Function& function) {
  std::vector<const sys::Expr*> calls;
  for_each_action(function.body.actions, [&](const Action& action) {
    for (const sys::Expr& operand : action.operands)
      contains(operand, [&](const sys::Expr& expr) {
        if (expr.op == sys::Op::CallOwn) calls.push_back(&expr);
        return false;
      });
  });
  return calls;
}

void follow_calls(Context& cx, const sys::Table<sys::Function>& functions, sys::FunctionId id,
                  std::vector<Progress>& progress) {
  const Nesting nesting(cx);
  progress[id.index()] = Progress::Started;
  for (const sys::Expr* call : own_calls(functions[id])) {
    const sys::FunctionId callee(call->index);
    if (progress[callee.index()] == Progress::Started)
      cx.error("recursion", call->where, fmt::format("`{}` calls itself by way of this", functions[callee].name),
               "use a `for` loop");
    else if (progress[callee.index()] == Progress::NotStarted && cx.spend(call->where))
      follow_calls(cx, functions, callee, progress);
  }
  progress[id.index()] = Progress::Done;
}

} // namespace

sys::Function signature(const Scope& scope, const model::Function& declaration) {
  Context& cx = scope.cx;
  sys::Function function{.name = declaration.name.text,
                         .where = declaration.name.where,
                         .doc = declaration.doc,
                         .external = declaration.external};
  UniqueNames names(cx, "parameter");
  for (const model::Variable& parameter : declaration.parameters) {
    names.add(parameter.name);
    if (!parameter.type || parameter.initial)
      cx.error("type-mismatch", parameter.name.where, "a function's parameter has a type, and no value of its own");
    function.body.locals.push_back(
        {parameter.name.text, parameter.type ? type_of(scope, *parameter.type) : sys::types::invalid});
  }
  function.parameters = static_cast<std::uint32_t>(declaration.parameters.size());
  if (declaration.result) function.result = type_of(scope, *declaration.result);
  if (declaration.every) function.every = constant_duration(scope, *declaration.every, 1);
  if (declaration.every && function.parameters > 0)
    cx.error("wrong-arguments", declaration.every->where, "a function that runs by itself cannot have parameters");
  return function;
}

void add_body(const Scope& scope, const model::Function& declaration, sys::Function& function) {
  Routine routine{.body = function.body, .result = function.result, .damaged = declaration.damaged};
  Scope inside = scope;
  inside.routine = &routine;
  for (std::uint32_t i = 0; i < function.parameters; ++i) {
    const sys::Local& parameter = function.body.locals[i];
    const model::Name& name = declaration.parameters[i].name;
    scope.cx.notes.local(name, scope.cx.type(parameter.type));
    inside.bindings.push_back(
        {name.text, {.op = sys::Op::Local, .type = parameter.type, .index = i}, true, name.where});
  }
  function.body.actions = actions(inside, declaration.body);
  if (declaration.result && !declaration.external && !declaration.damaged && !always_returns(function.body.actions))
    scope.cx.error("missing-return", function.where,
                   fmt::format("`{}` can end without giving its result", function.name), "end it with `return`");
}

void add_task(const Scope& scope, const model::Task& declaration, sys::Task& task) {
  Routine routine{.body = task.body, .is_task = true, .damaged = declaration.damaged};
  Scope inside = scope;
  inside.routine = &routine;
  task.body.actions = actions(inside, declaration.body);
}

bool declares_function(const Scope& scope, const std::string& name) {
  return (scope.component != nullptr && scope.component->functions.find(name)) ||
         scope.cx.functions.find(scope.prefix, name) != nullptr;
}

sys::FunctionId used_function(const Scope& scope, FunctionSymbols::Entry& entry, Location used_at) {
  using Use = sys::Function::Use;
  scope.cx.notes.use_symbol(used_at, entry);
  if (entry.rival) {
    scope.cx.ambiguous("function", {entry.name, used_at}, entry.where, *entry.rival);
    return {};
  }
  const sys::FunctionId id = declared_function(scope.cx, entry, used_at);
  if (!id) return id;
  Use& use = scope.cx.system.functions[id].use;
  use = std::max(use, scope.place == Place::Case ? Use::ByCase : Use::Elsewhere);
  return id;
}

sys::FunctionId declared_function(Context& cx, FunctionSymbols::Entry& entry, Location used_at) {
  return once(cx, entry, used_at, [&](Scope scope) {
    const model::Function& declaration = *entry.declaration;
    const std::size_t errors = cx.diagnostics.errors();
    if (declaration.external || declaration.every)
      cx.error("misplaced", entry.where,
               fmt::format("a function with `{}` belongs in a component", declaration.external ? "extern" : "every"));
    scope.place = Place::Function;
    sys::Function function = signature(scope, declaration);
    function.name = entry.name;
    add_body(scope, declaration, function);
    // Constants call these at once, and must not run a broken one.
    if (cx.diagnostics.errors() > errors || declaration.damaged || has_mistake(function)) return sys::FunctionId();
    return cx.system.functions.add(std::move(function));
  });
}

void refuse_recursion(Context& cx, const sys::Table<sys::Function>& functions) {
  std::vector<Progress> progress(functions.size());
  for (const sys::FunctionId id : functions.ids())
    if (progress[id.index()] == Progress::NotStarted) follow_calls(cx, functions, id, progress);
}

} // namespace archec::elaborate
