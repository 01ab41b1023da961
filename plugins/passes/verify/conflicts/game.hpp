// The safety game over some requirements: at each tick the environment moves, and then the implementation.
#pragma once

#include "debts.hpp"
#include "requirement.hpp"

namespace archec::verify::conflicts {

/// How a requirement takes part.
struct Stake {
  const Requirement* requirement = nullptr;
  int patience = most_ticks; ///< See Debts::kept.
  bool is_optional = false;  ///< The game is solved with it and without it, at once.

  auto operator<=>(const Stake&) const = default;
};

struct Terms {
  std::vector<Stake> stakes; ///< In close order.
  Rivals rivals;

  auto operator<=>(const Terms&) const = default;
};

/// With their true deadlines.
Terms exact_terms(const Requirements& requirements, Rivals rivals = {});

/// All of it may throw Beyond.
class Game {
public:
  Game(const Board& board, Bounds bounds, const Terms& terms, Diagrams& diagrams, Slots* slots = nullptr);

  /// Plays further and further ahead, until the implementation loses with some set of the requirements that contains
  /// none of `known`. Gives up to `most` such sets, each with all that are not optional; none if it never loses.
  std::vector<Requirements> solve(std::span<const Requirements> known = {}, std::size_t most = 1);

  /// For a game with slots: the ways to fill them with which the implementation never loses.
  Bdd winning_timetables();

private:
  friend class Story;

  /// Where the requirement is in the game.
  Bdd presence(const Requirement* requirement) const;
  Bdd contains_any(std::span<const Requirements> sets) const;
  std::vector<Requirements> smallest_sets_in(Bdd sets, std::size_t most) const;
  /// The sets of requirements, or the timetables, with which the start is one of these moves and breaks nothing.
  Bdd starting_with(Bdd moves);
  /// The positions in which every input can be answered with one of these moves.
  Bdd lasting_with(Bdd moves) { return ~diagrams_.exists({Owner::Environment}, unanswerable(moves)); }
  /// The moves that end in one of these positions.
  Bdd leading_to(Bdd positions) { return diagrams_.substitute(positions, memory_.next()); }
  /// The positions and allowed inputs to which none of these moves is an answer that breaks nothing.
  Bdd unanswerable(Bdd moves);
  Bdd whatever_rivals_do(Bdd moves) { return has_rivals_ ? ~diagrams_.exists({Owner::Rival}, ~moves) : moves; }

  bool has_rivals_;
  Diagrams& diagrams_;
  Moves moves_;
  Memory memory_;
  std::map<const Requirement*, Bdd> presence_;
  std::map<const Requirement*, Bdd> kept_; ///< The moves that do not break it, from each position.
  Bdd all_kept_{true};
  Bdd allowed_{true};        ///< The inputs that meet the assumptions.
  std::vector<Bdd> lasting_; ///< The positions from which the implementation can last 0, 1, 2... more ticks.
};

} // namespace archec::verify::conflicts
