#include "arche/format/pieces.hpp"

#include "base/scanning.hpp"

namespace archec::arche::format {
namespace {

using syntax::Token;

std::uint32_t count_line_breaks(std::string_view text) {
  LineAndColumn end;
  end.pass(text, text.size());
  return end.line - 1;
}

void add(Pieces& pieces, Piece piece) {
  piece.line_breaks = 1;
  if (!pieces.empty()) {
    const Piece& before = pieces.back();
    piece.line_breaks = piece.start.line - before.start.line - count_line_breaks(before.text);
    piece.glued = before.start.offset + before.text.size() == piece.start.offset;
  }
  piece.margin = piece.line_breaks > 0 ? piece.start.column : pieces.back().margin;
  pieces.push_back(piece);
}

} // namespace

Pieces cut(std::string_view text, const std::function<bool(std::string_view)>& is_one_word) {
  const syntax::Lexer lexer(text, false);
  Pieces pieces;
  std::vector<syntax::Comment> comments;
  for (syntax::Position from;; comments.clear()) {
    Token token = lexer.scan(from, &comments);
    for (const syntax::Comment& comment : comments) add(pieces, {.text = comment.text, .start = comment.start});
    if (token.kind == Token::Kind::End) return pieces;
    if (token.kind == Token::Kind::Word || token.kind == Token::Kind::Number) {
      const Token id = lexer.as_id(token);
      if (id.text.size() > token.text.size() && id.text.find('-') != std::string_view::npos && is_one_word(id.text))
        token = id;
    }
    add(pieces, {.text = token.text, .kind = token.kind, .start = token.start, .starts_line = token.starts_line});
    from = token.end;
  }
}

std::vector<Piece*> tokens_of(Pieces& pieces) {
  std::vector<Piece*> tokens;
  for (Piece& piece : pieces)
    if (!piece.is_comment()) tokens.push_back(&piece);
  return tokens;
}

} // namespace archec::arche::format
