#pragma once

#include "layout/room.hpp"
#include "layout/tokens.hpp"

namespace archec::embassy::layout {

/// The code of one line as rustfmt would have it. Nothing if it is to stay as it is.
Laid broken_line(std::span<const Token> line, Room room);

} // namespace archec::embassy::layout
