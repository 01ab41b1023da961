// From the tokens of one line to its tree.
#pragma once

#include "layout/tokens.hpp"
#include "layout/tree.hpp"

#include <exception>
#include <span>

namespace archec::embassy::layout {

/// The line has something that generators do not write.
struct Unknown : std::exception {};

class Parser {
public:
  explicit Parser(std::span<const Token> tokens) : tokens_(tokens) {}

  /// A statement; or an arm, a field or an item, without its comma. Throws Unknown.
  Node line();

private:
  using Kind = Node::Kind;
  /// In the head of an `if` or the like, a brace starts the block and not a struct.
  enum class Place : std::uint8_t { Anywhere, Head, Pattern };

  // In parser.cpp
  std::string_view next(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].text : "";
  }
  bool next_is(Token::Kind kind) const { return at_ < tokens_.size() && tokens_[at_].kind == kind; }
  std::string_view take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  /// The text of all that it has taken from that token on.
  std::string_view since(std::size_t first) const { return spanning(tokens_[first].text, tokens_[at_ - 1].text); }
  /// As `since`, with the space that follows.
  std::string_view before_next(std::size_t first) const;
  Node made(std::size_t first, Kind kind, std::string_view head = {}, std::vector<Node> parts = {}) const;
  /// Where the first of these stands outside any brackets, or else the end.
  std::size_t find(std::string_view text) const;
  void skip_generics();
  Node type();
  Node statement();
  Node binding(std::string_view sign, Place place);
  Node block();
  Node control();
  Node match();
  Node arm();
  Node closure(Place place);

  // In parser_expressions.cpp
  Node expression(Place place = Place::Anywhere);
  Node pattern();
  Node range(Place place);
  Node operation(int least, Place place);
  Node prefixed(Place place);
  Node postfixed(Place place);
  Node link();
  Node operand(Place place);
  Node named(Place place);
  Node bracketed(Place place);
  Node field(Place place);
  Node item(Place place) { return place == Place::Pattern ? pattern() : expression(); }
  std::vector<Node> items(std::string_view closer, Place place, Node (Parser::*each)(Place) = &Parser::item);

  std::span<const Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool in_macro_ = false;
};

/// For a list of parts: braces would copy each.
template <class... Nodes>
std::vector<Node> parts_of(Nodes... nodes) {
  std::vector<Node> parts;
  (parts.push_back(std::move(nodes)), ...);
  return parts;
}

} // namespace archec::embassy::layout
