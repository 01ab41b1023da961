// What each operator does to values. Nothing is undefined: an error has a result too, so that firmware goes on.
#pragma once

#include "system/expr.hpp"

namespace archec::eval {

enum class RunError : std::uint8_t { None, Overflow, DivisionByZero, NotANumber, Shift, Index, Assertion, TooLong };

/// "a division by zero"
std::string_view describe(RunError error);

/// These give an unknown result for an unknown operand, and leave `error` alone if nothing goes wrong.
Value apply(sys::Op op, const Value& operand, RunError& error);
Value apply(sys::Op op, const Value& left, const Value& right, RunError& error);

/// `apply` for a comparison of values that have nothing unknown inside.
inline Value compare(sys::Op op, const Value& left, const Value& right) {
  if (!left.known() || !right.known()) return {};
  const std::partial_ordering order = left <=> right;
  switch (op) {
  case sys::Op::Equal: return Value::boolean(std::is_eq(order));
  case sys::Op::NotEqual: return Value::boolean(!std::is_eq(order));
  case sys::Op::Less: return Value::boolean(std::is_lt(order));
  case sys::Op::LessEqual: return Value::boolean(std::is_lteq(order));
  case sys::Op::Greater: return Value::boolean(std::is_gt(order));
  default: return Value::boolean(std::is_gteq(order));
  }
}

/// A scalar as `type(value)` gives it: saturated to the type and its range, with a real taken toward zero.
Value cast(const sys::Type& type, const Value& value, RunError& error);
/// A scalar as a variable of that type holds it. Leaving the type or its range is an error.
Value store(const sys::Type& type, const Value& value, RunError& error);

} // namespace archec::eval
