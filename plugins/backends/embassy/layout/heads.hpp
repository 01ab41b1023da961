// The heads of items, which are lists of plain text and need no tree.
#pragma once

#include "layout/room.hpp"
#include "layout/tokens.hpp"

namespace archec::embassy::layout {

/// A function's signature, a `use` or the head of an `impl`, each too long for its line. Nothing if it is none of
/// those.
Laid broken_head(std::span<const Token> line, Room room);

} // namespace archec::embassy::layout
