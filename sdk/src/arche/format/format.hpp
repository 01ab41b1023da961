// Arche text in its standard layout, for `archec fmt` and for editors.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"

#include <optional>

namespace archec::arche {

/// The text with its indentation, spacing and blank lines put right; its tokens, comments and line breaks stay. Like
/// `source.text()`, it has no byte-order mark. Nothing, with errors, if the syntax is wrong; names need not resolve.
/// The new text is read back, and is given only if it says the same.
std::optional<std::string> formatted(const SourceFile& source, Diagnostics& diagnostics);

} // namespace archec::arche
