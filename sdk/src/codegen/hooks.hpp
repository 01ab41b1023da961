// The functions that a component leaves to its user.
#pragma once

#include "codegen/texts.hpp"
#include "program/program.hpp"

namespace archec::codegen {

/// An `extern fn`, or a guard in words.
inline bool is_hook(const prog::Procedure& procedure) {
  return procedure.role == prog::Procedure::Role::Extern || procedure.role == prog::Procedure::Role::Words;
}

/// For the comment on it.
inline std::string about_hook(const sys::Component& component, const prog::Procedure& hook) {
  if (hook.role == prog::Procedure::Role::Words)
    return "The guard \"" + hook.name.substr(std::string_view("whether ").size()) + "\".";
  return joined({"`extern " + hook.name + "`.", component.functions[sys::FunctionId(hook.element)].doc}, " ");
}

/// All that do so share one hook.
inline bool chooses_branch(const prog::Statement& statement) {
  return statement.kind == prog::Statement::Kind::Choose && statement.choice == prog::Choice::Branch;
}

inline constexpr const char* about_branch_hook =
    "Several branches of the protocol start with the message that has come. Which is it, from 0?";

} // namespace archec::codegen
