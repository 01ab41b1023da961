// What a person would do to a procedure before writing it down. None of it changes what the procedure does.
#pragma once

#include "program/rig.hpp"

#include <functional>
#include <set>

namespace archec::codegen {

/// The procedure, with no assignment to a parameter, no test that ranges decide, and no local that only hands on a
/// call's result.
struct Tidied {
  prog::Procedure procedure;
  std::vector<Range> ranges; ///< For each local that is an integer, all that it is ever given; otherwise unknown.
};

using FindCallee = std::function<const prog::Procedure&(const prog::Callee&)>;

Tidied tidied(const prog::Types& types, prog::Procedure procedure, const FindCallee& find);

/// The variable or the local that it is a piece of, or else itself.
const prog::Expr& whole_of(const prog::Expr& place);
/// What an Assign, a Choose, a Repeat or a Call stores to; null if nothing.
const prog::Expr* target_of(const prog::Statement& statement);
/// Those that it reads or stores to.
std::set<std::uint32_t> locals_in(std::span<const prog::Statement> block);
/// The result of a comparison of integers, if their ranges decide it.
std::optional<bool> foregone(const prog::Expr& test);
bool may_fail(const prog::Expr& expr);
/// Whether they are worked out in the same way.
bool same(const prog::Expr& a, const prog::Expr& b);

/// Calls `visit` for each expression of the statement and of those inside it, and for each piece of those.
void for_each_expr(const prog::Statement& statement, const std::function<void(const prog::Expr&)>& visit);

} // namespace archec::codegen
