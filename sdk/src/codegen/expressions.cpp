#include "codegen/expressions.hpp"

#include "codegen/tidying.hpp"
#include "program/expressions.hpp"

#include <cmath>

namespace archec::codegen {

using prog::Expr;
using sys::Op;

std::string_view sign_of(Op op) {
  constexpr std::array signs{"+",  "-",  "*",  "/",  "%", "",   "",  "&",  "|",  "^",
                             "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&", "||"};
  return signs.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::Add));
}

bool is_literal(const Expr& value) { return value.kind == Expr::Kind::List || value.is_constant(); }

bool is_all_constant(const Expr& value) {
  return value.kind == Expr::Kind::List ? std::ranges::all_of(value.operands, is_all_constant) : value.is_constant();
}

Expr piece_of(const prog::Types& types, const Expr& whole, std::size_t position) {
  return whole.kind == Expr::Kind::List ? whole.operands[position] : piece(types, whole, position);
}

bool is_uniform(const prog::Types& types, const Expr& array) {
  if (!types[array.type].is_list() || !is_all_constant(array)) return false;
  const Expr first = piece_of(types, array, 0);
  for (std::size_t i = 1; i < types.pieces_in(array.type); ++i)
    if (!same(piece_of(types, array, i), first)) return false;
  return true;
}

std::vector<ScalingStep> scaling_steps(const wire::Scaling& scaling) {
  std::vector<ScalingStep> steps;
  if (scaling.multiplier() != 1) steps.push_back({"*", scaling.multiplier()});
  // Adding zero turns -0.0 into 0.0.
  if (scaling.addend() != 0 || scaling.multiplier() < 0)
    steps.push_back({scaling.addend() < 0 ? "-" : "+", std::abs(scaling.addend())});
  if (scaling.divisor() != 1) steps.push_back({"/", scaling.divisor()});
  return steps;
}

std::vector<ScalingStep> unscaling_steps(const wire::Scaling& scaling) {
  std::vector<ScalingStep> steps;
  if (scaling.divisor() != 1) steps.push_back({"*", scaling.divisor()});
  if (scaling.addend() != 0) steps.push_back({scaling.addend() < 0 ? "+" : "-", std::abs(scaling.addend())});
  if (scaling.multiplier() != 1) steps.push_back({"/", scaling.multiplier()});
  return steps;
}

} // namespace archec::codegen
