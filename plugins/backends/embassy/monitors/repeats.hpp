// A reader asks beside each use of a value whether it is known. Clippy refuses a condition that asks one thing twice.
#pragma once

#include "program/code.hpp"

namespace archec::embassy {

/// With no test that an earlier operand of an `and` or an `or` around it has decided.
prog::Procedure without_repeats(prog::Procedure procedure);

} // namespace archec::embassy
