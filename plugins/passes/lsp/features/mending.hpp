// Makes a half-typed line whole, with a made-up name at the caret, so that elaboration comes to look that name up.
#pragma once

#include "features/typing.hpp"

#include <vector>

namespace archec::lsp {

/// It is like no keyword, so the parser takes it for no misspelling.
inline constexpr std::string_view sought_name = "Sought_By_Editor";

struct Mended {
  std::string text;
  std::vector<std::string> keywords; ///< If there are any, no name can stand there.
  std::size_t begun = 0; ///< How much of a keyword such as `stale-after` stands before the name that is being typed.
};
Mended mended(std::string_view text, const Typing& typing);

/// For a file in another format, whose lines are not mended.
std::string with_sought_name(std::string_view text, const Typing& typing);

/// An unfinished line takes in the one below it. This gives the mended text's `original` with spaces for the nearest
/// line above the caret, if there is a mistake by then that the line may have caused.
std::optional<std::string> without_line_above(std::string_view original, const Mended& whole, const Typing& typing);

} // namespace archec::lsp
