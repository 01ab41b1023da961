// Expressions back to text, for messages.
#pragma once

#include "model/expr.hpp"

namespace archec::syntax {

/// On one line, with the parentheses that it needs to be read back the same.
std::string print(const model::Expr& expr);

} // namespace archec::syntax
