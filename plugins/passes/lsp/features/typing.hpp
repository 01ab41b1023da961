// What stands around the caret in a text that need not be whole: the name, the open brackets, and the declaration.
#pragma once

#include <optional>
#include <string>

namespace archec::lsp {

/// The name that is being typed, as offsets in its text. It may be empty.
struct Typing {
  std::size_t start = 0;
  std::size_t end = 0;
  bool in_plain_string = false; ///< As in `goto("State")`, where a name takes no backticks.
  bool starts_statement = false;
  std::optional<std::string> import; ///< In an import's path: what stands before the caret.
};
/// Nothing in a comment or a number.
std::optional<Typing> typing_at(std::string_view text, std::size_t offset);

/// What a line has opened before the caret.
struct Opened {
  std::string closers;               ///< The innermost first.
  int braces = 0;                    ///< Less those that it has closed.
  bool lacks_otherwise = false;      ///< After the `?` of a choice.
  int lacking_arguments = 0;         ///< Of the innermost call, after the one at the caret.
  std::optional<std::string> string; ///< The content so far.
  std::string_view before_string;    ///< The word before it.
};
Opened opened_in(std::string_view line);

/// Inside a string, as in `"... p.state == \"`.
bool has_open_quote(std::string_view content);

/// By the indentation, the offsets of the lines of the top-level declaration around `offset`. Reading only those is
/// quick.
std::size_t start_of_declaration(std::string_view text, std::size_t offset);
std::size_t end_of_declaration(std::string_view text, std::size_t offset);

} // namespace archec::lsp
