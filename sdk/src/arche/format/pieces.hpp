// A text as the formatter sees it: tokens and comments, with what the author put between them.
#pragma once

#include "syntax/cursor.hpp"

#include <functional>
#include <vector>

namespace archec::arche::format {

struct Piece {
  std::string_view text;
  syntax::Token::Kind kind = syntax::Token::Kind::End; ///< A comment has `End`.
  syntax::Position start;
  std::uint32_t line_breaks = 0; ///< Since the piece before. The first piece has one.
  std::uint32_t margin = 1;      ///< The column of the first piece of its line.
  bool glued = false;            ///< No space parts it from the piece before.
  bool starts_line = false;      ///< As the parser sees it: no token comes before it in its line.

  // What the formatter decides.
  std::size_t indent = 0; ///< If it comes after a line break.
  bool spaced = true;     ///< If it does not.

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is(syntax::Words spellings) const { return syntax::is_among(text, spellings); }
  bool is_comment() const { return kind == syntax::Token::Kind::End; }
  bool is_symbol() const { return kind == syntax::Token::Kind::Symbol; }
  bool is_name() const { return kind == syntax::Token::Kind::Word || kind == syntax::Token::Kind::Quoted; }
  bool opens() const { return is({"{", "(", "["}); }
  bool closes() const { return is({"}", ")", "]"}); }
  bool may_end_operand() const { return !is_symbol() || is({")", "]"}); }
};

using Pieces = std::vector<Piece>;

/// `is_one_word` tells an id such as `REQ-1`, which becomes one piece, from a difference such as `N-1`.
Pieces cut(std::string_view text, const std::function<bool(std::string_view)>& is_one_word);

/// Those that are not comments.
std::vector<Piece*> tokens_of(Pieces& pieces);

} // namespace archec::arche::format
