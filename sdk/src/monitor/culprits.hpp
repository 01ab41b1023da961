// The pieces of a broken claim that are to blame: of `all i in 0..15: M.v[i] < 10`, those for which it is false.
#pragma once

#include "eval/evaluator.hpp"
#include "monitor/moment.hpp"

namespace archec::monitor {

class Culprits {
public:
  Culprits(const sys::System& system, std::span<const Value> observed, std::span<const Value> captured)
      : evaluator_(system, observed), captured_(captured) {}

  /// The claim, less each operand of an `and` that holds and each of an `or` that does not, where the others decide.
  /// What is left says which values to show, and is not for judging.
  sys::Formula in(const sys::Formula& claim);
  /// The quantifier's condition, said of the first item that decides it, if one does.
  std::optional<sys::Expr> deciding_item(const sys::Expr& quantifier);

private:
  sys::Expr in(const sys::Expr& condition);
  /// Unknown where it takes more than the present values to tell.
  Truth holds(const sys::Formula& formula);
  Truth holds(const sys::Expr& condition) { return truth_of(value_of(condition)); }
  Value value_of(const sys::Expr& expr) { return evaluator_.evaluate(expr, captured_); }

  eval::Evaluator evaluator_;
  std::span<const Value> captured_;
};

} // namespace archec::monitor
