// What rustc will make of a procedure's paths, so that it finds each local set before it is read and `mut` only if it
// must be.
#pragma once

#include "codegen/tidying.hpp"

namespace archec::embassy {

using Statements = std::span<const prog::Statement>;

using codegen::locals_in;

/// Whether each path ends in a Return, by `if`s alone.
bool always_returns(Statements block);

/// How many of its own have the local in them.
std::ptrdiff_t operands_with(const prog::Statement& statement, std::uint32_t local);
/// Whether it stores to all of the local, and does not read it.
bool sets(const prog::Statement& statement, std::uint32_t local);
/// The same, or it is an `if` whose branches each end so, and have no other use for it.
bool yields(const prog::Statement& statement, std::uint32_t local);
/// Whether each path sets it before it is read.
bool surely_sets(Statements block, std::uint32_t local);
/// Whether it never holds a value from before the block when it is read there, so that each pass of a loop can have its
/// own.
bool starts_afresh(Statements block, std::uint32_t local);
/// Whether any path stores to it twice, or to a piece of it.
bool changes(Statements block, std::uint32_t local);

} // namespace archec::embassy
