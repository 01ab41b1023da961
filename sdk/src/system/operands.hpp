// What an operand of a comparison is.
#pragma once

#include "system/expr.hpp"

namespace archec::sys {

/// Whether it has its `value` for all of a run.
inline bool is_fixed(const Expr& expr) { return expr.op == Op::Constant || expr.op == Op::Parameter; }

/// Without the conversion that elaboration puts around an integer beside a real.
inline const Expr& as_written(const Expr& expr) { return expr.op == Op::ToReal ? expr.operands[0] : expr; }

} // namespace archec::sys
