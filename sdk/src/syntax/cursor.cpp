// Looking at tokens and taking them.
#include "syntax/cursor.hpp"

#include "base/text.hpp"
#include "base/words.hpp"
#include "syntax/literal.hpp"
#include "syntax/operators.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace archec::syntax {
namespace {

using Kind = Token::Kind;

/// A spreadsheet writes each quote in a quoted cell twice.
std::vector<std::uint32_t> find_quotes(std::string_view fragment) {
  std::vector<std::uint32_t> quotes;
  std::uint32_t column = 0;
  for (const char c : fragment) {
    if (starts_character(c)) ++column;
    if (c == '"') quotes.push_back(column);
  }
  return quotes;
}

/// If `start` is just inside a string or a quoted cell: the columns of its content that were written as escapes.
std::vector<std::uint32_t> find_escapes(std::string_view fragment, Location start) {
  std::string_view line = start.source_line();
  if (start.column() < 2 || (line.find('\\') == std::string_view::npos && fragment.find('"') == std::string_view::npos))
    return {};
  std::size_t at = 0;
  for (std::uint32_t column = 0; at < line.size() && column + 1 < start.column(); ++at)
    column += count_characters(line.substr(at, 1));
  if (at == 0 || line[at - 1] != '"') return {};
  std::vector<std::uint32_t> escapes;
  for (std::uint32_t column = 0; at < line.size() && line[at] != '"'; ++at) {
    column += count_characters(line.substr(at, 1));
    if (line[at] != '\\') continue;
    escapes.push_back(column);
    ++at;
  }
  return escapes.empty() ? find_quotes(fragment) : escapes;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string choices(Words words) {
  std::vector<std::string> quoted;
  for (const std::string_view word : words) quoted.push_back(fmt::format("`{}`", word));
  return listed(quoted, "or");
}

} // namespace

bool is_among(std::string_view word, Words words) { return std::ranges::find(words, word) != words.end(); }

Cursor::Cursor(const SourceFile& file, Diagnostics& diagnostics) : Cursor(file, file.text(), 1, diagnostics) {}

Cursor::Cursor(const SourceFile& file, std::string_view lines, std::uint32_t line, Diagnostics& diagnostics)
    : lexer_(lines, false), diagnostics_(diagnostics), file_(&file) {
  rewind(lexer_.scan({.line = line}));
}

Cursor::Cursor(std::string_view fragment, Location start, Diagnostics& diagnostics)
    : lexer_(fragment, true), diagnostics_(diagnostics), start_(start), escapes_(find_escapes(fragment, start)) {
  rewind(lexer_.scan({}));
}

bool Cursor::ends_line(const Token& token) const {
  if (!token.starts_line || token.kind == Kind::End || token.is("{")) return false;
  if (brackets_ > 0) return starts_declaration(token);
  return !token.is("else") || lexer_.scan(token.end).is(":");
}

void Cursor::show(const Token& token) {
  current_ = token;
  line_ended_ = ends_line(token);
  if (token.starts_line) line_start_ = token;
  stop_.kind = Kind::LineEnd;
  stop_.before = stop_.start = stop_.end = token.before;
}

void Cursor::rewind(const Token& token) {
  show(token);
  line_ended_ = false;
}

void Cursor::move_past(const Token& token) {
  previous_ = token;
  if (line_ends_.size() <= token.end.line) line_ends_.resize(token.end.line + 1);
  line_ends_[token.end.line] = token.end.column;
  show(lexer_.scan(previous_.end));
}

Token Cursor::after(const Token& token) const {
  if (token.kind == Kind::LineEnd) return token;
  const Token next = lexer_.scan(token.end);
  return ends_line(next) ? Token{.kind = Kind::LineEnd, .before = token.end, .start = token.end, .end = token.end}
                         : next;
}

Token Cursor::after_id() const {
  return after(peek().kind == Kind::Word || peek().kind == Kind::Number ? lexer_.as_id(peek()) : peek());
}

bool Cursor::matches(const Token& token, std::string_view word) const {
  if (token.text.size() == word.size()) return token.text == word || (in_sentence_ && same_letters(token.text, word));
  return token.kind == Kind::Word && token.text.size() < word.size() && word[token.text.size()] == '-' &&
         lexer_.spells(token, word);
}

bool Cursor::matches(const Token& token, Words words) const {
  return std::ranges::any_of(words, [&](std::string_view word) { return matches(token, word); });
}

bool Cursor::at_string() const {
  return peek().kind == Kind::String || peek().kind == Kind::UnclosedString || peek().kind == Kind::WronglyQuoted;
}

bool Cursor::ends_statement(const Token& token) {
  return token.kind == Kind::End || token.kind == Kind::LineEnd || token.is(";") || token.is("}");
}

Location Cursor::place(Position start, Position end) const {
  if (file_ != nullptr)
    return Location(*file_, start.line, start.column,
                    start.line == end.line ? std::max(end.column - start.column, 1U) : 2);
  if (start_.column() == 0) return start_;
  const auto offset = [&](std::uint32_t column) {
    return column - 1 + static_cast<std::uint32_t>(std::ranges::lower_bound(escapes_, column) - escapes_.begin());
  };
  return start_.within(offset(start.column), std::max(offset(end.column) - offset(start.column), 1U));
}

Location Cursor::since(Position start) const {
  if (current_.before.offset <= start.offset) return place(start, start);
  Position end = current_.before;
  if (end.line != start.line) end = {.line = start.line, .column = line_ends_[start.line]};
  return place(start, end);
}

Token Cursor::take() {
  const Token token = peek();
  if (token.kind != Kind::LineEnd) move_past(token);
  return token;
}

bool Cursor::accept(std::string_view word) {
  if (!at(word)) return false;
  move_past(word.size() == current_.text.size() ? current_ : lexer_.resized(current_, word.size()));
  return true;
}

bool Cursor::expect(std::string_view word) {
  if (accept(word)) return true;
  if (peek().kind == Kind::Word && std::isalpha(static_cast<unsigned char>(word.front())) != 0 && !in_sentence_)
    return static_cast<bool>(keyword({word}));
  const bool other_symbol = peek().kind == Kind::Symbol && !at_statement_end() && !at({"{", "(", "[", "-"});
  expected(fmt::format("`{}`", word), fmt::format("{} `{}`", other_symbol ? "write" : "add", word));
  return false;
}

void Cursor::go_on() {
  if (line_ended_ && !failed_ && !current_.is("}") && !starts_declaration(current_)) line_ended_ = false;
}

bool Cursor::accept_joint(std::string_view word) {
  if (!accept(word)) return false;
  go_on();
  return true;
}

bool Cursor::expect_joint(std::string_view word) {
  if (!expect(word)) return false;
  go_on();
  return true;
}

Keyword Cursor::accept_keyword(Words words) {
  for (const std::string_view word : words)
    if (accept(word)) return {word, place(previous_)};
  return {};
}

Keyword Cursor::guess_keyword(Words words, const std::string& wanted, std::string mend) {
  const Token written = peek().kind == Kind::Word ? lexer_.as_id(peek()) : Token{};
  // A word before a colon is more likely a name that lacks its keyword.
  const bool may_be_keyword = !written.text.empty() && !after(written).is(":");
  const std::vector<std::string> candidates(words.begin(), words.end());
  const std::optional<std::string> meant = may_be_keyword ? likely_meant(written.text, candidates) : std::nullopt;
  if (!meant) {
    expected(wanted, std::move(mend));
    return {};
  }
  error(place(written), fmt::format("expected {}, found `{}`", wanted, written.text),
        fmt::format("did you mean `{}`?", *meant));
  guessing_ = true;
  move_past(written);
  return {*std::ranges::find(words, *meant), place(written)};
}

Keyword Cursor::keyword(Words words, std::string_view what) {
  if (const Keyword found = accept_keyword(words); found || failed_) return found;
  if (!what.empty()) return guess_keyword(words, std::string(what), "start with " + choices(words));
  return guess_keyword(words, choices(words), words.size() == 1 ? "add " + choices(words) : "write one of these");
}

Keyword Cursor::optional_keyword(Words words) {
  if (peek().kind != Kind::Word) return {};
  if (const Keyword found = accept_keyword(words)) return found;
  return guess_keyword(words, choices(words), "remove it, or start a new line before it");
}

model::Name Cursor::name(std::string_view what) {
  if (!peek().is_name() || peek().is("``")) {
    const Location where = here();
    const bool quotable = peek().kind == Kind::Number || peek().kind == Kind::String;
    expected(what, quotable ? "a name starts with a letter or `_`; put any other in backticks" : "write the name here");
    return {{}, where};
  }
  const Token token = take();
  return {std::string(token.kind == Kind::Quoted ? token.text.substr(1, token.text.size() - 2) : token.text),
          place(token)};
}

model::Name Cursor::new_name(std::string_view what) {
  if (peek().kind != Kind::Word) return name(what);
  const Token whole = lexer_.as_id(peek());
  if (whole.text.size() > peek().text.size())
    error(place(whole), fmt::format("expected {}, found `{}`, which is no plain name", what, whole.text),
          "write `_` for each `-` and `.`, or put the name in backticks");
  move_past(whole);
  return {std::string(whole.text), place(whole)};
}

model::Name Cursor::dotted_name(std::string_view what) {
  const Position start = peek().start;
  model::Name whole = name(what);
  while (accept(".")) whole.text += "." + name("a name after `.`").text;
  return {failed_ ? std::string() : std::move(whole.text), since(start)};
}

model::Name Cursor::id(std::string_view what) {
  if (peek().kind != Kind::Word && peek().kind != Kind::Number) return name(what);
  const Token whole = lexer_.as_id(peek());
  if (whole.text.empty()) return name(what);
  move_past(whole);
  return {std::string(whole.text), place(whole)};
}

model::Name Cursor::string(std::string_view what) {
  const Token token = peek();
  if (token.kind != Kind::String) {
    expected(what, "write it in double quotes");
    return {{}, place(token)};
  }
  std::string content = read_string(*this);
  const Location whole = place(token);
  return {std::move(content), whole.column() == 0 ? whole : whole.within(1, whole.length() - 2)};
}

std::string Cursor::doc() const {
  const Token& first = statement_.first;
  if (first.start.offset - first.before.offset < 4) return {};
  std::vector<Comment> comments;
  lexer_.scan(first.before, &comments);
  std::string doc;
  for (const Comment& comment : comments) {
    if (!comment.text.starts_with("///") || comment.text.starts_with("////")) continue;
    std::string_view line = comment.text.substr(comment.text.starts_with("/// ") ? 4 : 3);
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!doc.empty()) doc += '\n';
    doc += line;
  }
  return doc;
}

bool Cursor::statement_has(std::string_view word) const {
  int brackets = 0;
  Token previous;
  for (Token token = peek(); !ends_statement(token) && !token.is("{"); token = lexer_.scan(token.end)) {
    const bool joined = brackets > 0 || previous.kind == Kind::End || is_joint(previous);
    if (token.starts_line && (!joined || starts_declaration(token))) return false;
    if (same_letters(token.text, word) && !previous.is(".")) return true;
    if (token.is("(") || token.is("[")) ++brackets;
    if (token.is(")") || token.is("]")) --brackets;
    previous = token;
  }
  return false;
}

} // namespace archec::syntax
