// Statements, and the expressions that have blocks.
#include "layout/parser.hpp"

#include <algorithm>
#include <utility>

namespace archec::embassy::layout {

std::string_view Parser::take() {
  if (at_ == tokens_.size()) throw Unknown();
  return tokens_[at_++].text;
}

bool Parser::accept(std::string_view text) {
  if (next() != text) return false;
  ++at_;
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) throw Unknown();
}

std::string_view Parser::before_next(std::size_t first) const {
  if (at_ == tokens_.size()) throw Unknown();
  return {tokens_[first].text.begin(), tokens_[at_].text.begin()};
}

Node Parser::made(std::size_t first, Kind kind, std::string_view head, std::vector<Node> parts) const {
  const bool must_break = kind == Kind::Rest || kind == Kind::Match || kind == Kind::Arm || kind == Kind::Statement ||
                          std::ranges::any_of(parts, &Node::must_break);
  return {kind, head, std::move(parts), since(first), 0, in_macro_, must_break};
}

std::size_t Parser::find(std::string_view text) const {
  int depth = 0;
  for (std::size_t i = at_; i < tokens_.size(); ++i) {
    const std::string_view each = tokens_[i].text;
    if (depth == 0 && each == text) return i;
    if (each == "(" || each == "[" || each == "{") ++depth;
    if (each == ")" || each == "]" || each == "}") --depth;
  }
  return tokens_.size();
}

void Parser::skip_generics() {
  std::ptrdiff_t depth = 0;
  do {
    const std::string_view sign = take();
    if (sign == "<" || sign == "<<") depth += std::ssize(sign);
    if (sign == ">" || sign == ">>") depth -= std::ssize(sign);
  } while (depth > 0);
}

/// As far as a cast needs one.
Node Parser::type() {
  const std::size_t first = at_;
  do {
    if (!next_is(Token::Kind::Word)) throw Unknown();
    take();
  } while (accept("::"));
  return made(first, Kind::Text);
}

Node Parser::line() {
  const bool is_arm = find("=>") < tokens_.size();
  Node whole = is_arm ? arm() : (next(1) == ":" ? field(Place::Anywhere) : statement());
  if (at_ < tokens_.size()) throw Unknown();
  return whole;
}

Node Parser::statement() {
  const std::size_t first = at_;
  const bool binds = next() == "let" || next() == "pub" || next() == "static" || (next() == "const" && next(1) != "{");
  Node inner = binds ? binding("=", Place::Anywhere) : expression();
  if (binds && accept("else")) {
    inner.parts.push_back(block());
    inner = made(first, Kind::Let, inner.head, std::move(inner.parts));
  }
  return accept(";") ? made(first, Kind::Statement, {}, parts_of(std::move(inner))) : inner;
}

Node Parser::binding(std::string_view sign, Place place) {
  const std::size_t first = at_;
  at_ = find(sign);
  expect(sign);
  const std::string_view head = since(first);
  constexpr int above_and = 3;
  Node value = place == Place::Head && sign == "=" ? operation(above_and, place) : expression(place);
  return made(first, Kind::Let, head, parts_of(std::move(value)));
}

Node Parser::block() {
  const std::size_t first = at_;
  expect("{");
  std::vector<Node> statements;
  const bool was_in_macro = std::exchange(in_macro_, false);
  while (!accept("}")) statements.push_back(statement());
  in_macro_ = was_in_macro;
  Node whole = made(first, Kind::Block, {}, std::move(statements));
  whole.must_break = whole.must_break || whole.parts.size() > 1;
  return whole;
}

Node Parser::control() {
  const std::size_t first = at_;
  const std::string_view keyword = take();
  std::vector<Node> parts = parts_of(keyword == "for" ? binding("in", Place::Head) : expression(Place::Head));
  parts.push_back(block());
  if (accept("else")) parts.push_back(next() == "if" ? control() : block());
  Node whole = made(first, Kind::Control, keyword, std::move(parts));
  whole.must_break = whole.must_break || whole.parts.size() < 3 || whole.parts[2].kind == Kind::Control;
  return whole;
}

Node Parser::match() {
  const std::size_t first = at_;
  expect("match");
  std::vector<Node> parts = parts_of(expression(Place::Head));
  expect("{");
  while (!accept("}")) {
    parts.push_back(next() == rest_mark ? operand(Place::Anywhere) : arm());
    accept(",");
  }
  return made(first, Kind::Match, {}, std::move(parts));
}

Node Parser::arm() {
  const std::size_t first = at_;
  std::vector<Node> parts = parts_of(pattern());
  if (accept("if")) parts.push_back(expression());
  expect("=>");
  parts.push_back(next() == "{" ? block() : expression());
  return made(first, Kind::Arm, {}, std::move(parts));
}

Node Parser::closure(Place place) {
  const std::size_t first = at_;
  accept("move");
  if (!accept("||")) {
    expect("|");
    at_ = find("|");
    expect("|");
  }
  if (next() == "->") at_ = find("{");
  const std::string_view head = before_next(first);
  return made(first, Kind::Closure, head, parts_of(expression(place)));
}

} // namespace archec::embassy::layout
