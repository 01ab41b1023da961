// What the games found, as results.
#pragma once

#include "search.hpp"

namespace archec::verify::conflicts {

/// A group that was played, less what had to be left out.
struct Played {
  Requirements requirements;
  Bounds bounds;
};

/// How the environment forces it, what that rests on, and where each member is written.
Result conflict_result(const Board& board, Bounds bounds, const Requirements& conflict);
/// That there is no conflict in these groups, and within which bounds. `unread` others were not played, or not whole.
Result no_conflict_result(const Board& board, std::span<const Played> groups, std::size_t unread);
/// That a group may have conflicts which were not found.
Result unfinished_result(const Played& group, const Outcome& outcome);
/// That a requirement was not played, or not whole.
Result unread_result(const sys::Check& check, Verdict verdict, const std::string& why);

} // namespace archec::verify::conflicts
