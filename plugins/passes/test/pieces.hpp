// A condition may join what is so now with what came, or did not come, in this instant. Each such piece is judged in
// its own way.
#pragma once

#include "monitor/moment.hpp"
#include "system/logic.hpp"

namespace archec::test {

using monitor::Truth;

/// The same condition, with the `and`, `or` and `not` around its events taken out of its atoms.
sys::Formula in_pieces(const sys::System& system, sys::Formula condition);

/// Otherwise it only joins pieces.
bool is_piece(const sys::System& system, const sys::Formula& formula);

void for_each_piece(const sys::System& system, const sys::Formula& condition,
                    const std::function<void(const sys::Formula&)>& visit);

/// The truth of a `not`, `and` or the like. `truth_of(operand, is_negated)` is asked only where that matters.
template <class TruthOf>
Truth joined(const sys::Formula& formula, const TruthOf& truth_of) {
  using Kind = sys::Formula::Kind;
  const bool negates = formula.kind == Kind::Not || formula.kind == Kind::Implies;
  const Truth first = truth_of(formula.operands[0], negates);
  if (formula.kind == Kind::Not) return !first;
  if (formula.kind == Kind::Surely) return monitor::truth_of(first == Truth::True);
  if (formula.kind == Kind::And)
    return first == Truth::False ? first : std::min(first, truth_of(formula.operands[1], false));
  const Truth left = negates ? !first : first;
  return left == Truth::True ? left : std::max(left, truth_of(formula.operands[1], false));
}

} // namespace archec::test
