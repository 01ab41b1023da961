// Finds every minimal conflict in one group of requirements.
//
// Most of a game's size is in counting down deadlines, and most responses need not wait. So each requirement starts
// with no patience, which only asks more: a set that can be met like that can be met. Where a minimal set cannot, it is
// played with its true deadlines. Either it is a conflict, or its members get more patience.
#pragma once

#include "beyond.hpp"
#include "game.hpp"

namespace archec::verify::conflicts {

struct Outcome {
  std::vector<Requirements> conflicts;
  std::vector<std::pair<const Requirement*, Beyond>> left_out; ///< Too large even alone.
  std::string unfinished;                                      ///< Why there may be more conflicts; else empty.
};

Outcome search(const Board& board, Bounds bounds, const Requirements& group);

/// With their true deadlines.
std::vector<Stake> exact_stakes(const Requirements& requirements);
/// What an early stage of a search may take, and what its last may, or the telling of one conflict.
inline constexpr Allowance usual_allowance{20'000'000};
inline constexpr Allowance last_allowance{100'000'000};

} // namespace archec::verify::conflicts
