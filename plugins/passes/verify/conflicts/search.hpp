// Finds every minimal conflict in one group of requirements.
//
// One game of them all would be too large, so it is played on harder terms that make it small: team by team, and with
// no patience, since counting down deadlines takes most of the memory and few responses need to wait. A set that can be
// met like that can be met. Where a minimal set cannot, it alone is played on the true terms. Either it is a conflict,
// or its members get more patience, or their teams are joined. Where that grows too large, timetables are tried.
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

/// What the search of one group may take, or the telling of one conflict.
inline constexpr Allowance full_allowance{100'000'000};

} // namespace archec::verify::conflicts
