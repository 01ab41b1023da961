#include "syntax/lexer.hpp"

#include "base/scanning.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace archec::syntax {
namespace {

namespace utf = boost::locale::utf;
using Kind = Token::Kind;

struct Character {
  char32_t code; ///< 0 for a byte that is not UTF-8.
  std::size_t size;
};

Character decode(std::string_view text, std::size_t offset) {
  const char* next = text.data() + offset;
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) return {0, 1};
  return {code, static_cast<std::size_t>(next - text.data()) - offset};
}

/// The blocks of Unicode that hold alphabets, and not those of punctuation, arrows and signs.
bool is_foreign_letter(char32_t c) {
  return (c >= 0xC0 && c < 0x2000 && c != U'×' && c != U'÷') || (c >= 0x3040 && c < 0xD800);
}

bool is_one_of(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

/// Those with two or three characters. Some are other languages' operators, known only to be named in a mend.
std::size_t symbol_size(std::string_view rest) {
  if (rest.starts_with("<->")) return 3;
  if (rest.size() < 2) return 1;
  const char first = rest[0];
  const char second = rest[1];
  if (second == '=') return std::string_view("=!<>+-*/").find(first) == std::string_view::npos ? 1 : 2;
  if (second == first) return std::string_view(".<>&|").find(first) == std::string_view::npos ? 1 : 2;
  return second == '>' && (first == '-' || first == '=' || first == '<') ? 2 : 1;
}

} // namespace

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (is_ascii(text[offset])) continue;
    const Character character = decode(text, offset);
    if (character.code == 0) return offset;
    offset += character.size - 1;
  }
  return std::string_view::npos;
}

Position Lexer::moved(Position from, std::size_t offset) const {
  for (; from.offset < offset; ++from.offset) {
    const char c = text_[from.offset];
    if (!fragment_ && (c == '\n' || (c == '\r' && at(from.offset + 1) != '\n'))) {
      ++from.line;
      from.column = 1;
    } else if (starts_character(c)) {
      ++from.column;
    }
  }
  return from;
}

/// The size in bytes of the letter at `offset`; 0 if it is none.
std::size_t Lexer::letter(std::size_t offset) const {
  if (is_ascii(at(offset))) return is_letter_or_underscore(at(offset)) ? 1 : 0;
  const Character character = decode(text_, offset);
  return is_foreign_letter(character.code) ? character.size : 0;
}

std::size_t Lexer::unit_letter(std::size_t offset) const {
  if (is_ascii(at(offset))) return letter(offset);
  const Character character = decode(text_, offset);
  return is_one_of(character.code, U"°µ²³·‰℃℉\u2126") ? character.size : letter(offset);
}

std::size_t Lexer::end_of_line(std::size_t offset) const {
  while (offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r') ++offset;
  return offset;
}

/// `offset` itself unless a whole comment starts there.
std::size_t Lexer::end_of_comment(std::size_t offset) const {
  if (at(offset) != '/' || fragment_) return offset;
  if (at(offset + 1) == '/') return end_of_line(offset);
  const std::size_t close = at(offset + 1) == '*' ? text_.find("*/", offset + 2) : std::string_view::npos;
  return close == std::string_view::npos ? offset : close + 2;
}

std::size_t Lexer::end_of_space(std::size_t offset) const {
  for (;;) {
    const char c = at(offset);
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      ++offset;
      continue;
    }
    if (is_ascii(c)) return offset;
    // Spaces that come with text pasted from a document.
    const Character character = decode(text_, offset);
    if (!is_one_of(character.code, U"\u00A0\u2009\u200B\u202F\u3000\uFEFF")) return offset;
    offset += character.size;
  }
}

std::size_t Lexer::end_of_word(std::size_t offset) const {
  while (const std::size_t size = is_digit(at(offset)) ? 1 : letter(offset)) offset += size;
  return offset;
}

std::size_t Lexer::end_of_digits(std::size_t offset) const {
  const char base = at(offset) == '0' ? at(offset + 1) : '\0';
  if (base == 'x' || base == 'X' || ((base == 'b' || base == 'B') && is_digit(at(offset + 2))))
    return end_of_word(offset);
  const auto skip_digits = [&] {
    while (is_digit(at(offset)) || at(offset) == '_') ++offset;
  };
  skip_digits();
  if (at(offset) == '.' && is_digit(at(offset + 1))) {
    ++offset;
    skip_digits();
  }
  const std::size_t power = offset + (at(offset + 1) == '-' || at(offset + 1) == '+' ? 2 : 1);
  if ((at(offset) == 'e' || at(offset) == 'E') && is_digit(at(power))) {
    offset = power;
    skip_digits();
  }
  return offset;
}

std::size_t Lexer::end_of_unit(std::size_t offset) const {
  const bool percent = at(offset) == '%';
  if (!percent && unit_letter(offset) == 0) return offset;
  if (percent && is_digit(at(offset + 1))) return offset; // `10%3` was meant as a remainder.
  for (offset += percent ? 1 : 0;;) {
    const char c = at(offset);
    // As an exclusive or, the `^2` of `10m/s^2` would quietly give 8.
    const bool joins = (c == '/' && unit_letter(offset + 1) != 0) || (c == '^' && is_digit(at(offset + 1)));
    const std::size_t size = joins || is_digit(c) ? 1 : unit_letter(offset);
    if (size == 0) return offset;
    offset += size;
  }
}

/// The rest of the line, but for braces at its end: the blocks around a mistake should still match.
std::size_t Lexer::end_of_unclosed(std::size_t offset) const {
  return std::max(text_.find_last_not_of(" \t{}", end_of_line(offset) - 1), offset) + 1;
}

std::size_t Lexer::scan_quoted(Token& token) const {
  const std::size_t start = token.start.offset;
  const char quote = text_[start];
  for (std::size_t offset = start + 1; offset < text_.size(); ++offset) {
    const char c = text_[offset];
    if (c == '\n' || c == '\r') break;
    if (c == quote) {
      token.kind = quote == '"' ? Kind::String : Kind::Quoted;
      return offset + 1;
    }
    if (quote == '"' && c == '\\' && (at(offset + 1) == '"' || at(offset + 1) == '\\')) ++offset;
  }
  token.kind = quote == '"' ? Kind::UnclosedString : Kind::UnclosedName;
  return end_of_unclosed(start);
}

std::size_t Lexer::scan_other(Token& token) const {
  constexpr std::u32string_view quotes = U"'‘’‚“”„«»\"";
  const Character first = decode(text_, token.start.offset);
  const std::size_t after = token.start.offset + first.size;
  token.kind = Kind::Stray;
  if (!is_one_of(first.code, quotes)) return after;
  token.kind = Kind::WronglyQuoted;
  for (std::size_t offset = after; offset < text_.size() && at(offset) != '\n' && at(offset) != '\r';) {
    const Character next = decode(text_, offset);
    offset += next.size;
    if (is_one_of(next.code, quotes) && letter(offset) == 0) return offset;
  }
  return after;
}

/// Sets the token's kind, and gives its end.
std::size_t Lexer::scan_token(Token& token) const {
  const std::size_t start = token.start.offset;
  if (start == text_.size()) return start;
  const char c = text_[start];
  if (letter(start) != 0) {
    token.kind = Kind::Word;
    return end_of_word(start);
  }
  if (is_digit(c)) {
    token.kind = Kind::Number;
    token.digits = static_cast<std::uint32_t>(end_of_digits(start) - start);
    return end_of_unit(start + token.digits);
  }
  if (c == '"' || c == '`') return scan_quoted(token);
  if (c == '/' && at(start + 1) == '*' && !fragment_) {
    token.kind = Kind::UnclosedComment;
    return text_.size();
  }
  if (c <= ' ' || c > '~' || c == '\'') return scan_other(token);
  token.kind = Kind::Symbol;
  return start + symbol_size(text_.substr(start));
}

Token Lexer::scan(Position from, std::vector<Comment>* comments) const {
  Token token{.before = from};
  for (;;) {
    from = moved(from, end_of_space(from.offset));
    const std::size_t end = end_of_comment(from.offset);
    if (end == from.offset) break;
    if (comments != nullptr) comments->push_back({text_.substr(from.offset, end - from.offset), from});
    from = moved(from, end);
  }
  token.start = from;
  token.starts_line = from.line != token.before.line || token.before.offset == 0;
  const std::size_t end = scan_token(token);
  return resized(token, end - from.offset);
}

Token Lexer::resized(Token token, std::size_t size) const {
  token.text = text_.substr(token.start.offset, size);
  token.end = moved(token.start, token.start.offset + size);
  return token;
}

Token Lexer::as_id(Token token) const {
  std::size_t end = end_of_word(token.start.offset);
  while ((at(end) == '-' || at(end) == '.') && end_of_word(end + 1) > end + 1) end = end_of_word(end + 1);
  token.kind = Kind::Word;
  return resized(token, end - token.start.offset);
}

bool Lexer::spells(const Token& token, std::string_view word) const {
  const std::size_t end = token.start.offset + word.size();
  return text_.substr(token.start.offset).starts_with(word) && end_of_word(end) == end;
}

} // namespace archec::syntax
