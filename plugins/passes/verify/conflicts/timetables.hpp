// A short cut for a large group whose parts must work together: look for an implementation whose machines go through
// their states by a timetable, whatever the inputs. Requirements that share only such machines need no common game.
// Finding one proves that there is no conflict. Finding none proves nothing.
#pragma once

#include "game.hpp"

namespace archec::verify::conflicts {

/// Whether it finds one for every subset of the group that contains none of `conflicts`.
bool timetables_meet(const Board& board, Bounds bounds, const Requirements& group,
                     std::span<const Requirements> conflicts);

} // namespace archec::verify::conflicts
