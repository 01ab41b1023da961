#include "pieces.hpp"

namespace archec::test {
namespace {

using Kind = sys::Formula::Kind;

bool joins(const sys::Formula& formula) { return formula.kind >= Kind::Not && formula.kind <= Kind::Surely; }

bool is_of_one_sort(const sys::System& system, const sys::Formula& formula) {
  return is_steady(system, formula) || is_event(system, formula) || fails_only_at_events(system, formula);
}

/// An atom's outermost `and`, `or` or `not`, as a formula's.
sys::Formula opened(sys::Formula atom) {
  const sys::Op op = atom.expr.op;
  if (op != sys::Op::Not && op != sys::Op::And && op != sys::Op::Or) return atom;
  sys::Formula formula{.kind = op == sys::Op::And ? Kind::And : Kind::Or};
  if (op == sys::Op::Not) formula.kind = Kind::Not;
  for (sys::Expr& operand : atom.expr.operands) formula.operands.push_back(sys::atom(std::move(operand), ""));
  return formula;
}

} // namespace

sys::Formula in_pieces(const sys::System& system, sys::Formula condition) {
  if (is_of_one_sort(system, condition)) return condition;
  if (condition.kind == Kind::Atom) condition = opened(std::move(condition));
  if (joins(condition))
    for (sys::Formula& operand : condition.operands) operand = in_pieces(system, std::move(operand));
  return condition;
}

bool is_piece(const sys::System& system, const sys::Formula& formula) {
  return !joins(formula) || is_of_one_sort(system, formula);
}

void for_each_piece(const sys::System& system, const sys::Formula& condition,
                    const std::function<void(const sys::Formula&)>& visit) {
  if (is_piece(system, condition)) return visit(condition);
  for (const sys::Formula& operand : condition.operands) for_each_piece(system, operand, visit);
}

} // namespace archec::test
