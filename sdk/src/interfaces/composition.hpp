// The optimistic composition of interface automata, after de Alfaro and Henzinger.
#pragma once

#include "interfaces/moves.hpp"

namespace archec::interfaces {

/// The states that some players can be in together, if the environment holds back each input that could lead to a
/// message that cannot be taken.
struct Composition {
  /// Those that are not in it are in their initial states.
  Places places_in(std::uint32_t state, const Cast& cast) const;

  struct Stage {
    std::uint32_t player = 0;
    /// For each state: that of the stage before, and the player's.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  };

  Graph graph;
  std::vector<Stage> stages;
};

/// Adds the players one by one, and prunes after each. Nothing if they are incompatible. Throws TooLarge.
std::optional<Composition> compose(const Cast& cast, std::span<const std::uint32_t> players);

/// The players, parted into groups that share no action. In each, every player shares one with one before it.
std::vector<std::vector<std::uint32_t>> groups_in(const Cast& cast);

} // namespace archec::interfaces
