// What a property still asks of the ticks to come. Each debt that it can run up is one value of a digit of the memory.
#pragma once

#include "past.hpp"

namespace archec::verify::conflicts {

class Debts {
public:
  Debts(const Board& board, Bounds bounds, Diagrams& diagrams, Values& values, Memory& memory)
      : board_(board), bounds_(bounds), diagrams_(diagrams), values_(values), memory_(memory),
        past_(board.system, bounds, values, memory) {}

  /// The moves and memories with which this tick does not break the property.
  /// Nothing is waited for longer than `patience` ticks, whatever its deadline; so less of it only asks more.
  Bdd kept(const sys::Property& property, int patience);
  /// The same for a condition on this tick alone.
  Bdd kept(const sys::Formula& condition) { return past_.of(condition, {}).possibly; }

private:
  /// One set of values that `trigger()` can keep, and where the property is set off with them.
  struct Occasion {
    Bdd where;
    std::vector<Value> captured;
  };

  std::vector<Occasion> occasions_of(const sys::Property& property, const Context& context);
  /// What the formula asks of this tick and of the future's bits.
  Bdd unfold(const sys::Formula& formula, bool negated, const Context& context);
  Bdd until(Bdd left, Bdd right, int ticks);
  Bdd release(Bdd left, Bdd right, std::optional<Nanoseconds> bound);
  /// A bit of the future, which stands for `meaning` at the next tick.
  Bdd later(Bdd meaning);
  /// Finds each debt that can follow from the first, and has the memory keep it. Gives where none is left unpayable.
  Bdd follow(Bdd first, Bdd at_each_tick);

  const Board& board_;
  Bounds bounds_;
  Diagrams& diagrams_;
  Values& values_;
  Memory& memory_;
  Past past_;
  int patience_ = 0;
  Diagrams::Substitution meanings_;
};

} // namespace archec::verify::conflicts
