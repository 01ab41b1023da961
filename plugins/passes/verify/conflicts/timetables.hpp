// A short cut for a large group whose parts must work together: look for an implementation whose machines go through
// their states by a timetable, whatever the inputs. Requirements that share only such machines need no common game.
// Finding one proves that there is no conflict. Finding none proves nothing, but shows where to look for one.
#pragma once

#include "game.hpp"

namespace archec::verify::conflicts {

/// Whether it finds one for every subset of the group that contains none of `conflicts`.
/// It hands `look_into` each minimal set that it finds none for, and goes on if that adds to `conflicts`.
bool timetables_meet(const Board& board, Bounds bounds, const Requirements& group,
                     const std::vector<Requirements>& conflicts,
                     const std::function<void(const Requirements&)>& look_into);

} // namespace archec::verify::conflicts
