// MISRA C has a function leave at its end alone.
#pragma once

#include "program/code.hpp"

namespace archec::c {

/// Leaves no Return but one that gives the result, last of all. What a Return skipped goes into an `else` where there
/// is one, and otherwise under a flag. A Repeat may get a fourth operand: a flag that ends it early.
void give_single_exit(const prog::Types& types, prog::Procedure& procedure);

} // namespace archec::c
