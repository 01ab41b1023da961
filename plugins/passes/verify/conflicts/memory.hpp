// What a game remembers from one tick to the next. Asking twice for the same thing takes no more bits.
#pragma once

#include "bdd.hpp"

#include <span>

namespace archec::verify::conflicts {

class Memory {
public:
  explicit Memory(Diagrams& diagrams) : diagrams_(diagrams) {}

  /// Whether `set` held at an earlier tick, and `kept` at each one between that and this.
  Bdd latched(Bdd set, Bdd kept);
  Bdd at_start() { return ~latched(Bdd(true), Bdd(false)); }
  /// Whether at least `ticks` have passed since `event` last held. Until it first does, they count on from `initially`.
  Bdd quiet_for(Bdd event, int ticks, int initially);
  /// For each of some conditions that exclude each other: whether it was the last to hold, before this tick.
  std::vector<Bdd> last_of(std::span<const Bdd> conditions);

  Digit new_digit(std::size_t values, std::size_t initial);
  /// Says where the digit has each value at the next tick.
  void set(const Digit& digit, std::span<const Bdd> becomes);

  Bdd initial() const { return initial_; }
  /// Each bit at the next tick, from the memory and the moves of this one.
  const Diagrams::Substitution& next() const { return next_; }

private:
  Diagrams& diagrams_;
  Bdd initial_{true};
  Diagrams::Substitution next_;
  std::map<std::pair<Bdd::Edge, Bdd::Edge>, Bdd> latches_;
  std::map<std::tuple<Bdd::Edge, int, int>, Bdd> counters_;
  std::map<std::vector<Bdd::Edge>, std::vector<Bdd>> registers_;
};

} // namespace archec::verify::conflicts
