// Automata whose moves are an Assembly's actions.
#pragma once

#include "interfaces/assembly.hpp"

namespace archec::interfaces {

struct Move {
  std::uint32_t action = 0;
  std::uint32_t to = 0; ///< None for a message that a player sends to itself, and cannot take.

  auto operator<=>(const Move&) const = default;
};

/// The first state is the initial one.
class Graph {
public:
  std::uint32_t states() const { return static_cast<std::uint32_t>(ends_.size()); }
  std::size_t transitions() const { return moves_.size(); }
  /// In the order of their actions.
  std::span<const Move> from(std::uint32_t state) const {
    return {moves_.data() + (state == 0 ? 0 : ends_[state - 1]), moves_.data() + ends_[state]};
  }
  std::span<const Move> from(std::uint32_t state, std::uint32_t action) const {
    return std::ranges::equal_range(from(state), action, {}, &Move::action);
  }

  /// Sorts them, and drops those that repeat.
  void add_state(std::vector<Move>& moves);

private:
  std::vector<Move> moves_;
  std::vector<std::size_t> ends_;
};

/// The state of each player.
using Places = std::vector<std::uint32_t>;

/// Each player's automaton by itself, with the states of its Behaviour.
struct Cast {
  explicit Cast(const Assembly& of);

  /// The first player that the action involves, and that cannot do its share there; or none.
  std::uint32_t refuser(const Places& places, std::uint32_t action) const;
  /// All that the action can lead to.
  std::vector<Places> after(const Places& places, std::uint32_t action) const;

  const Assembly& assembly;
  std::vector<Graph> graphs;
  std::vector<std::vector<std::uint32_t>> actions_of; ///< For each player, those that involve it.
  std::vector<std::vector<std::uint32_t>> players_of; ///< For each action, those that it involves.
};

} // namespace archec::interfaces
