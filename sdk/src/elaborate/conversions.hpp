// Which types meet, and what becomes of them when they do.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

sys::Expr literal(Value value, sys::TypeId type, Location where);
inline bool is_invalid(const sys::Expr& expr) { return expr.type == sys::types::invalid; }

/// A node over its operands: folded if they are constant, and invalid if one of them is.
sys::Expr make(Context& cx, sys::Op op, sys::TypeId type, Location where, std::vector<sys::Expr> operands,
               std::uint32_t index = 0);
sys::Expr make(Context& cx, sys::Op op, sys::TypeId type, Location where, sys::Expr operand);
sys::Expr make(Context& cx, sys::Op op, sys::TypeId type, Location where, sys::Expr left, sys::Expr right);

/// A number or a duration as a real.
sys::Expr to_real(Context& cx, sys::Expr expr);

/// For messages: "a `u16`", "a duration".
std::string described(const Context& cx, sys::TypeId id);

/// `expr`, fit to be stored in a `target`. It keeps its own type where no operation is needed.
sys::Expr convert(const Scope& scope, sys::Expr expr, sys::TypeId target);
/// `target(expr)`
sys::Expr cast(const Scope& scope, sys::Expr expr, sys::TypeId target, Location where);

/// Brings two operands to one kind, so that they can be compared or added. Both are invalid if they cannot meet.
void unify(const Scope& scope, sys::Expr& left, sys::Expr& right, Location where);
/// Whether one is a duration and the other a number that does not count time.
bool time_meets_number(const Context& cx, const sys::Expr& left, const sys::Expr& right);

} // namespace archec::elaborate
