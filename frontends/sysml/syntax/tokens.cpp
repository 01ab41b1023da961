#include "syntax/tokens.hpp"

#include <fmt/core.h>

namespace archec::sysml {

void refuse(Location where, std::string message, std::string mend, std::string code) {
  Diagnostic error(Severity::Error, std::move(code), where, std::move(message));
  throw Mistake{error.suggest(std::move(mend))};
}

std::string Token::content() const {
  if (!span.text.starts_with('\'') && !span.text.starts_with('"')) return std::string(span.text);
  constexpr std::string_view escapes = "btnfr";
  constexpr std::string_view meanings = "\b\t\n\f\r";
  std::string text;
  for (std::size_t at = 1; at + 1 < span.text.size(); ++at) {
    const bool escaped = span.text[at] == '\\';
    if (escaped) ++at;
    const std::size_t which = escaped ? escapes.find(span.text[at]) : std::string_view::npos;
    text += which == std::string_view::npos ? span.text[at] : meanings[which];
  }
  return text;
}

const Token& Tokens::take() {
  const Token& token = peek();
  if (!at_end()) ++next_;
  return token;
}

bool Tokens::accept(Words words) {
  if (!at(words)) return false;
  take();
  return true;
}

void Tokens::expect(std::string_view word) {
  if (!accept(word)) expected(fmt::format("`{}`", word), fmt::format("add `{}`", word));
}

Name Tokens::name(std::string_view what) {
  if (peek().kind == Token::Kind::Keyword)
    expected(what, fmt::format("`{0}` is a keyword; as a name, write it `'{0}'`", peek().span.text));
  if (!at_name()) expected(what, "write the name here");
  const Token& token = take();
  return {token.content(), token.span.where};
}

void Tokens::expected(std::string_view what, std::string mend) const {
  const std::string found = at_end() ? "the end of the file" : fmt::format("`{}`", peek().span.text);
  // What is missing at the end of a line belongs there, and not at the start of the next.
  const Span& before = all_[next_ == 0 ? 0 : next_ - 1].span;
  const bool is_missing = mend.starts_with("add ") && before.last_line < peek().span.where.line();
  refuse(is_missing || at_end() ? before.where : peek().span.where, fmt::format("expected {}, found {}", what, found),
         std::move(mend));
}

Span Tokens::since(std::size_t start) const {
  const Span& first = all_[start].span;
  const Span& last = all_[std::max(next_, start + 1) - 1].span;
  return {first.where.through(last.where), {first.text.begin(), last.text.end()}, last.last_line, last.end_column};
}

Tokens::Nested::Nested(Tokens& tokens) : tokens_(tokens) {
  constexpr int deepest = 200;
  if (tokens.nesting_ == deepest)
    refuse(tokens.peek().span.where, fmt::format("this is nested more than {} levels deep", deepest),
           "give some of it a definition of its own", "too-large");
  ++tokens.nesting_;
}

} // namespace archec::sysml
