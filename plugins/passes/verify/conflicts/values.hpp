// What an expression comes to at one tick, for all moves and memories at once.
#pragma once

#include "eval/evaluator.hpp"
#include "memory.hpp"
#include "moves.hpp"

namespace archec::verify::conflicts {

/// Kleene's truth: it is unknown where it possibly holds, but not surely.
struct Truth {
  Bdd surely;
  Bdd possibly;

  static Truth known(Bdd holds) { return {holds, holds}; }
  Bdd unknown() const { return possibly & ~surely; }
  Truth operator~() const { return {~possibly, ~surely}; }
  Truth operator&(const Truth& other) const { return {surely & other.surely, possibly & other.possibly}; }
  Truth operator|(const Truth& other) const { return {surely | other.surely, possibly | other.possibly}; }
};

struct Case {
  Value value;
  Bdd where;
};
/// They exclude each other. Where none holds, the value is unknown.
using Cases = std::vector<Case>;
Bdd where_known(const Cases& cases);

/// What an expression takes from the property that it stands in.
struct Context {
  SourceIds focus;
  std::vector<Value> captured;
};

class Values {
public:
  Values(const Board& board, Diagrams& diagrams, Moves& moves, Memory& memory)
      : board_(board), diagrams_(diagrams), moves_(moves), memory_(memory), evaluator_(board.system) {}

  // The board must have admitted the expression.
  Cases of(const sys::Expr& expr, const Context& context);
  Truth truth_of(const sys::Expr& condition, const Context& context);
  /// Where the message that an event or an `age()` speaks of passes.
  Bdd passes(const sys::Observable& what);

private:
  Cases of_place(const sys::Observable& what, const Place& place, const Context& context);
  /// Where a field is in each of its bands.
  std::vector<Bdd> bands_of(const sys::Observable& what, const Place& field, const Context& context);
  Cases of_choice(const sys::Expr& choice, const Context& context);
  Cases of_operation(const sys::Expr& expr, const Context& context);
  /// Evaluates `step` with each combination of its last operands' cases. Those before them are set already.
  Cases spread(sys::Expr& step, std::span<const Cases> last_operands);

  const Board& board_;
  Diagrams& diagrams_;
  Moves& moves_;
  Memory& memory_;
  eval::Evaluator evaluator_;
};

} // namespace archec::verify::conflicts
