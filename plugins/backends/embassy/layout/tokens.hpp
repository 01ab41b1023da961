// Rust, cut into tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace archec::embassy::layout {

struct Token {
  enum class Kind : std::uint8_t { Word, Literal, Lifetime, Sign, Comment };

  Kind kind = Kind::Sign;
  std::string_view text; ///< In the text that was cut.
};

/// Any text at all can be cut. A string or a comment that is not closed runs to the end.
std::vector<Token> tokens_of(std::string_view text);

/// The text from the start of one piece to the end of a later one.
inline std::string_view spanning(std::string_view first, std::string_view last) { return {first.begin(), last.end()}; }

} // namespace archec::embassy::layout
