// What a name in an expression stands for.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// A Name or a Member.
sys::Expr reference(const Scope& scope, const model::Expr& expr, sys::TypeId hint);

/// Whether it can only be understood with a type in mind, as an enum's value can.
bool needs_hint(const Scope& scope, const model::Expr& expr);

/// The message whose fields the trigger brings, or null.
const sys::Message* trigger_message(const Scope& scope);

/// The first type that has a value of that name, or null.
const sys::Type* type_with_label(const Context& cx, const std::string& label);

/// In unknown_values.cpp: reports a name that stands for no value here.
sys::Expr unknown_name(const Scope& scope, const model::Name& name, sys::TypeId hint, bool before_dot = false);

/// The `define` that it names, if it names just one.
DefineSymbols::Entry* find_define(const Scope& scope, const model::Expr& expr);

/// What `build` makes of a definition's expression, in a scope that has the names of the definition's own file.
template <class Build>
auto expand(const Scope& scope, DefineSymbols::Entry& define, Location used_at, const Build& build) {
  Scope inside{.cx = scope.cx,
               .prefix = define.unit->prefix,
               .place = scope.place,
               .routine = scope.routine,
               .captures = scope.captures,
               .previous = scope.previous};
  scope.cx.notes.use_symbol(used_at, define);
  if (define.progress == Progress::Started) {
    scope.cx.error("recursion", used_at, fmt::format("`{}` depends on itself", define.name));
    return build(inside, model::Expr());
  }
  scope.cx.expansions = scope.cx.open_definitions == 0 ? 0 : scope.cx.expansions + 1;
  if (scope.cx.expansions > limits::expansions)
    scope.cx.refuse_size(used_at, limits::expansions, "uses of definitions in one definition, written out",
                         "where a definition names another twice, name it once");
  if (!scope.cx.spend(used_at)) return build(inside, model::Expr());
  const Nesting nesting(scope.cx);
  define.progress = Progress::Started;
  ++scope.cx.open_definitions;
  auto result = build(inside, define.declaration->value);
  --scope.cx.open_definitions;
  define.progress = Progress::Done;
  return result;
}

} // namespace archec::elaborate
