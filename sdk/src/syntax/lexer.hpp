// Text to tokens, one at a time and from any position, so that the parser can look ahead or read an id afresh.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace archec::syntax {

struct Position {
  std::uint32_t offset = 0; ///< In bytes.
  std::uint32_t line = 1;
  std::uint32_t column = 1; ///< In characters.
};

struct Token {
  enum class Kind : std::uint8_t {
    End,
    LineEnd, ///< Made by the cursor, where a line end ends a statement.
    Word,
    Quoted, ///< A name in backticks.
    Number, ///< With its unit.
    String,
    Symbol,
    // Mistakes, reported when the parser meets them.
    UnclosedString,
    UnclosedName,
    UnclosedComment,
    WronglyQuoted,
    Stray,
  };

  Kind kind = Kind::End;
  bool starts_line = false;
  std::uint32_t digits = 0; ///< How many bytes of a number come before its unit.
  std::string_view text;    ///< As written, with any quotes.
  Position before;          ///< The end of the token before.
  Position start;
  Position end;

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_name() const { return kind == Kind::Word || kind == Kind::Quoted; }
  /// No space parts it from the token before.
  bool glued() const { return before.offset == start.offset; }
};

struct Comment {
  std::string_view text; ///< With its marks.
  Position start;
};

class Lexer {
public:
  /// A `fragment` is a string's content or a cell of a table: it has no comments, and counts as one line.
  Lexer(std::string_view text, bool fragment) : text_(text), fragment_(fragment) {}

  /// The first token at or after `from`. The comments on the way are added to `comments`, if that is given.
  Token scan(Position from, std::vector<Comment>* comments = nullptr) const;
  /// `token` read again as an id such as `REQ-1.2` or `stale-after`. It must be a word or a number.
  Token as_id(Token token) const;
  /// `token` made `size` bytes long.
  Token resized(Token token, std::size_t size) const;
  /// Whether the text at `token` is `word`, which may hold hyphens and so span several tokens.
  bool spells(const Token& token, std::string_view word) const;

private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  Position moved(Position from, std::size_t offset) const;
  std::size_t letter(std::size_t offset) const;
  std::size_t unit_letter(std::size_t offset) const;
  std::size_t end_of_line(std::size_t offset) const;
  std::size_t end_of_comment(std::size_t offset) const;
  std::size_t end_of_space(std::size_t offset) const;
  std::size_t end_of_word(std::size_t offset) const;
  std::size_t end_of_digits(std::size_t offset) const;
  std::size_t end_of_unit(std::size_t offset) const;
  std::size_t end_of_unclosed(std::size_t offset) const;
  std::size_t scan_quoted(Token& token) const;
  std::size_t scan_other(Token& token) const;
  std::size_t scan_token(Token& token) const;

  std::string_view text_;
  bool fragment_;
};

/// Where the first byte that is not UTF-8 is, or `npos`.
std::size_t find_invalid_utf8(std::string_view text);

} // namespace archec::syntax
