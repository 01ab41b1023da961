// Typing expressions. Formulas, which may look back and ahead, are in formulas.hpp.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// `hint` is the type that is wanted, if any: it says whose `Auto` is meant, and what an array's items are.
sys::Expr value(const Scope& scope, const model::Expr& expr, sys::TypeId hint = {});
sys::Expr value_as(const Scope& scope, const model::Expr& expr, sys::TypeId type);
inline sys::Expr condition(const Scope& scope, const model::Expr& expr) {
  return value_as(scope, expr, sys::types::boolean);
}

/// Whether it calls a component's function, which may have effects or give another value each time.
inline bool calls_component(const sys::Expr& expr) {
  return contains(expr, [](const sys::Expr& e) { return e.op == sys::Op::CallOwn || e.op == sys::Op::CallPart; });
}

/// A new slot in the frame of the body that is being elaborated, or of the expression if there is none.
sys::Expr new_local(const Scope& scope, const std::string& name, sys::TypeId type, Location where);

/// The value of an enum or of a labelled field that has this name; nothing, and no error, if none has.
std::optional<sys::Expr> label_value(const Scope& scope, sys::TypeId type, const model::Name& name);

// In operators.cpp
sys::Expr unary(const Scope& scope, const model::Expr& expr);
sys::Expr binary(const Scope& scope, const model::Expr& expr);
sys::Expr arithmetic(const Scope& scope, sys::Op op, sys::Expr left, sys::Expr right, Location where);
sys::Expr comparison(const Scope& scope, const model::Expr& expr);
sys::Expr in_range(const Scope& scope, const model::Expr& expr);
sys::Expr choice(const Scope& scope, const model::Expr& expr, sys::TypeId hint);

// In calls.cpp
sys::Expr call(const Scope& scope, const model::Expr& expr);

/// Those that can be called here. In a component or a case, the actions that are written as calls are among them.
std::vector<std::string> built_in_functions(const Scope& scope);

struct MatchedArguments {
  std::vector<const model::Expr*> values; ///< Null for one that was not given.
  bool mistaken = false;                  ///< One matched nothing, and may have been meant for one that is missing.
};
/// Puts arguments in the order of `names`, whether they were given by order or by name. `owner` is for messages.
/// `declared` gives the place of each name by its position, and is asked only for an editor.
MatchedArguments match_arguments(const Scope& scope, std::span<const model::Expr> arguments,
                                 const std::vector<std::string>& names, std::string_view owner, std::string_view what,
                                 const std::function<Location(std::size_t)>& declared);
/// Finds the mistakes in the arguments of something that is itself unknown or wrong.
void check_arguments(const Scope& scope, std::span<const model::Expr> arguments);

} // namespace archec::elaborate
