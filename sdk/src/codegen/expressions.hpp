// What every printer of a Program's expressions asks about them.
#pragma once

#include "program/code.hpp"

namespace archec::codegen {

inline bool is_comparison(sys::Op op) { return op >= sys::Op::Equal && op <= sys::Op::GreaterEqual; }
inline bool is_on_bits(sys::Op op) { return op >= sys::Op::BitAnd && op <= sys::Op::ShiftRight; }
/// "+", "<=", "&&"
std::string_view sign_of(sys::Op op);

/// Whether it is a List or a constant, and so has no place.
bool is_literal(const prog::Expr& value);
bool is_all_constant(const prog::Expr& value);
/// As `prog::piece`; but of a List, the item itself.
prog::Expr piece_of(const prog::Types& types, const prog::Expr& whole, std::size_t position);
/// Whether it is an array of one constant over and over.
bool is_uniform(const prog::Types& types, const prog::Expr& array);

/// `so_far sign number`, in doubles.
struct ScalingStep {
  std::string_view sign;
  double number = 0;
};
/// From a scaled field's raw value to its value, with the same bits as `Scaling::apply` gives.
std::vector<ScalingStep> scaling_steps(const wire::Scaling& scaling);
/// And back, to a raw value that is not rounded.
std::vector<ScalingStep> unscaling_steps(const wire::Scaling& scaling);

} // namespace archec::codegen
