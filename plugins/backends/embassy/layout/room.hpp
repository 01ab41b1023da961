// The space that a piece of code may take, and measures of the text that it comes to.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace archec::embassy::layout {

/// As runtime/rustfmt.toml has it.
inline constexpr int columns = 120;
inline constexpr int step = 4;

struct Room {
  int indent = 0; ///< Of the block that it is in. Further lines go by this.
  int offset = 0; ///< How far beyond that the first line starts.
  int width = 0;  ///< Of the first line. Nothing fits if it is negative.

  /// All of a line with that indentation.
  static Room at(int indentation) { return {indentation, 0, columns - indentation}; }

  int start() const { return indent + offset; }
  /// What is kept free for the text that follows.
  int reserve() const { return std::max(columns - start() - width, 0); }
  Room after(int taken) const { return {indent, offset + taken, width - taken}; }
  Room less(int kept) const { return {indent, offset, width - kept}; }
  Room to_margin() const { return {indent, offset, columns - start()}; }
  /// A new line, one step further in.
  Room inner() const { return at(indent + step); }
  std::string new_line() const { return '\n' + std::string(static_cast<std::size_t>(indent), ' '); }

  auto operator<=>(const Room&) const = default;
};

/// Its first line has no indentation, and the others have theirs. Nothing, if it cannot be made to fit.
using Laid = std::optional<std::string>;

int width_of(std::string_view text);
std::string_view first_line(std::string_view text);
std::string_view last_line(std::string_view text);
int indentation_of(std::string_view line);
int breaks_in(std::string_view text);
inline bool is_one_line(std::string_view text) { return text.find('\n') == std::string_view::npos; }
inline bool is_one_line(const Laid& text) { return text && is_one_line(std::string_view(*text)); }
inline bool is_one_line(const std::string& text) { return is_one_line(std::string_view(text)); }
/// Whether its last line only closes brackets, so that more may follow there.
bool only_closes(std::string_view text);
bool fits(std::string_view text, Room room);
/// Whether code is better on a line of its own, as `below`, than as `beside` what leads to it.
bool is_better_below(std::string_view beside, std::string_view below);

/// Whether they fit on one line, with a comma and a space between each two.
bool fit_in_a_row(std::span<const std::string> items, int width);
/// With commas between them, and as many on each line as fit.
std::string filled(std::span<const std::string> items, Room room);

} // namespace archec::embassy::layout
