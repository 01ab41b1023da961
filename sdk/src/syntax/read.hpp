// Arche's expressions inside other formats, and on the command line.
#pragma once

#include "base/diagnostics.hpp"
#include "model/expr.hpp"

namespace archec::syntax {

/// All of `text` as one expression or formula. `start` is the place of its first character.
model::Expr read_expression(std::string_view text, Location start, Diagnostics& diagnostics);

} // namespace archec::syntax
