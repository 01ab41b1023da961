// Expressions as a model would write them, with constants and the variables of written-out quantifiers filled in.
#pragma once

#include "system/system.hpp"

namespace archec::meaning {

/// `captures` are what `trigger()` keeps where the expression stands.
std::string spelled(const sys::System& system, const sys::Expr& expr, std::span<const sys::Expr> captures);

/// Whether it is the two comparisons that `x in lo..hi` stands for.
bool is_range_test(const sys::Expr& expr);

} // namespace archec::meaning
