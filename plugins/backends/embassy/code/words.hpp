// The identifiers in a line of Rust, by which a file finds out what it must import and what it does not use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace archec::embassy {

struct Word {
  std::string text;
  std::size_t start = 0;
  std::string_view before; ///< All of the line on each side of it.
  std::string_view after;

  bool is_member() const { return before.ends_with('.') && !before.ends_with(".."); }
  /// Whether it names something in scope, rather than a member, a label in a struct or a later piece of a path.
  bool is_free() const { return !is_member() && !before.ends_with("::") && !after.starts_with(": "); }
};

/// Outside strings and comments.
std::vector<Word> words_of(std::string_view line);

} // namespace archec::embassy
