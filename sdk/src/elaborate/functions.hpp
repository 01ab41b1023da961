// Functions, and the blocks of actions that they and state machines run.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// Appends the block's actions to `body`.
void add_actions(const Scope& scope, const model::Block& block, sys::Body& body);
/// The block's actions, whose locals go to the scope's routine.
std::vector<sys::Action> actions(Scope scope, const model::Block& block);
/// `send`, `raise`, `goto`, `print`, or a call whose result is not used.
sys::Action call_action(const Scope& scope, const model::Expr& call);
/// A value that is stored in a `type`. A constant that cannot fit gets a warning: it is an error only when it runs.
sys::Expr stored_value(const Scope& scope, sys::Expr value, sys::TypeId type);
/// The same for a message's field, whose declared range is not enforced on send.
sys::Expr sent_value(const Scope& scope, const model::Expr& written, sys::TypeId type);

/// A function without its actions, which others can call from then on.
sys::Function signature(const Scope& scope, const model::Function& declaration);
void add_body(const Scope& scope, const model::Function& declaration, sys::Function& function);
void add_task(const Scope& scope, const model::Task& declaration, sys::Task& task);
/// Whether the component or the model has a function of that name, which then hides a built-in one.
bool declares_function(const Scope& scope, const std::string& name);
/// A top-level function; none if it has errors.
sys::FunctionId declared_function(Context& cx, FunctionSymbols::Entry& entry, Location used_at);
/// The same, for a call or a checksum.
sys::FunctionId used_function(const Scope& scope, FunctionSymbols::Entry& entry, Location used_at);
void refuse_recursion(Context& cx, const sys::Table<sys::Function>& functions);

} // namespace archec::elaborate
