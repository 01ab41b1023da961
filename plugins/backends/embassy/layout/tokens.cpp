#include "layout/tokens.hpp"

#include "base/scanning.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace archec::embassy::layout {
namespace {

using Kind = Token::Kind;

/// The longer come first.
constexpr std::array<std::string_view, 24> long_signs{
    "<<=", ">>=", "..=", "...", "::", "->", "=>", "==", "!=", "<=", ">=", "&&",
    "||",  "<<",  ">>",  "+=",  "-=", "*=", "/=", "%=", "^=", "&=", "|=", ".."};

bool is_in_word(char c) { return is_letter_or_underscore(c) || is_digit(c) || !is_ascii(c); }
char at(std::string_view text, std::size_t position) { return position < text.size() ? text[position] : '\0'; }

std::size_t past_word(std::string_view text, std::size_t from) {
  while (is_in_word(at(text, from))) ++from;
  return from;
}

std::size_t past(std::string_view text, std::string_view ending, std::size_t from) {
  const std::size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

std::size_t past_quoted(std::string_view text, std::size_t quote) {
  std::size_t end = quote + 1;
  while (end < text.size() && text[end] != text[quote]) end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

std::size_t past_number(std::string_view text) {
  std::size_t end = past_word(text, 0);
  if (at(text, end) == '.' && is_digit(at(text, end + 1))) end = past_word(text, end + 1);
  const bool has_exponent = !text.starts_with("0x") && text[end - 1] == 'e' && is_digit(at(text, end - 2));
  return has_exponent && (at(text, end) == '-' || at(text, end) == '+') ? past_word(text, end + 1) : end;
}

/// A word, or a string that has a letter or two before it.
Token word_in(std::string_view text) {
  const std::string_view word = text.substr(0, past_word(text, 0));
  const char next = at(text, word.size());
  if (word == "r" || word == "br") {
    const std::size_t quote = text.find_first_not_of('#', word.size());
    if (at(text, quote) == '"')
      return {Kind::Literal, text.substr(0, past(text, '"' + std::string(quote - word.size(), '#'), quote + 1))};
    if (next == '#') return {Kind::Word, text.substr(0, past_word(text, word.size() + 1))};
  }
  if (word == "b" && (next == '"' || next == '\'')) return {Kind::Literal, text.substr(0, past_quoted(text, 1))};
  return {word == "true" || word == "false" ? Kind::Literal : Kind::Word, word};
}

Token first_in(std::string_view text) {
  if (text.starts_with("//")) return {Kind::Comment, text.substr(0, text.find('\n'))};
  if (text.starts_with("/*")) return {Kind::Comment, text.substr(0, past(text, "*/", 2))};
  if (is_digit(text[0])) return {Kind::Literal, text.substr(0, past_number(text))};
  if (is_in_word(text[0])) return word_in(text);
  if (text[0] == '\'' && is_in_word(at(text, 1)) && at(text, past_word(text, 1)) != '\'')
    return {Kind::Lifetime, text.substr(0, past_word(text, 1))};
  if (text[0] == '"' || text[0] == '\'') return {Kind::Literal, text.substr(0, past_quoted(text, 0))};
  const auto* sign = std::ranges::find_if(long_signs, [&](std::string_view each) { return text.starts_with(each); });
  return {Kind::Sign, text.substr(0, sign != long_signs.end() ? sign->size() : 1)};
}

} // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  for (std::size_t start = 0; (start = text.find_first_not_of(" \t\r\n", start)) != std::string_view::npos;) {
    tokens.push_back(first_in(text.substr(start)));
    start += tokens.back().text.size();
  }
  return tokens;
}

} // namespace archec::embassy::layout
