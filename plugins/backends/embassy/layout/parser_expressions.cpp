// Operators and operands. A pattern is read as the expression that it looks like.
#include "layout/parser.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace archec::embassy::layout {
namespace {

/// A line that nests deeper is left as it is, so that the stack is bounded.
constexpr std::size_t deepest = 100;

/// 0 for what is no binary operator.
int precedence_of(std::string_view sign) {
  static const std::map<std::string_view, int> all{
      {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 3}, {">", 3}, {"<=", 3}, {">=", 3}, {"|", 4},  {"^", 5},
      {"&", 6},  {"<<", 7}, {">>", 7}, {"+", 8},  {"-", 8}, {"*", 9}, {"/", 9},  {"%", 9},  {"as", 10}};
  const auto found = all.find(sign);
  return found != all.end() ? found->second : 0;
}

bool assigns(std::string_view sign) {
  static const std::set<std::string_view> all{"=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>="};
  return all.contains(sign);
}

bool ends_expression(std::string_view text) {
  static const std::set<std::string_view> all{"", ")", "]", "}", "{", ",", ";", "=>", "|"};
  return all.contains(text);
}

} // namespace

Node Parser::expression(Place place) {
  const std::size_t first = at_;
  Node left = range(place);
  if (!assigns(next())) return left;
  const std::string_view sign = take();
  return made(first, Kind::Assignment, sign, parts_of(std::move(left), range(place)));
}

Node Parser::pattern() {
  const std::size_t first = at_;
  std::vector<Node> alternatives = parts_of(range(Place::Pattern));
  while (accept("|")) alternatives.push_back(range(Place::Pattern));
  return alternatives.size() == 1 ? std::move(alternatives[0])
                                  : made(first, Kind::Alternatives, {}, std::move(alternatives));
}

Node Parser::range(Place place) {
  const std::size_t first = at_;
  const auto is_dots = [&] { return next() == ".." || next() == "..="; };
  const auto bound = [&] { return place == Place::Pattern ? prefixed(place) : operation(1, place); };
  std::vector<Node> bounds;
  if (!is_dots()) bounds.push_back(bound());
  if (!is_dots()) return std::move(bounds[0]);
  const std::string_view dots = take();
  if (ends_expression(next())) return made(first, Kind::Text);
  bounds.push_back(bound());
  const Kind kind = bounds.size() == 2 ? Kind::Range : Kind::Prefixed;
  return made(first, kind, dots, std::move(bounds));
}

Node Parser::operation(int least, Place place) {
  const std::size_t first = at_;
  const std::size_t outer_depth = depth_;
  Node left = prefixed(place);
  while (precedence_of(next()) >= least) {
    const std::string_view sign = next();
    std::vector<Node> operands = parts_of(std::move(left));
    if (accept("as"))
      operands.push_back(type());
    else
      while (accept(sign)) operands.push_back(operation(precedence_of(sign) + 1, place));
    left = made(first, sign == "as" ? Kind::Cast : Kind::Operation, sign, std::move(operands));
    left.must_break = left.must_break || std::ranges::count(left.parts, Kind::Let, &Node::kind) > 0;
    if (++depth_ > deepest) throw Unknown();
  }
  depth_ = outer_depth;
  return left;
}

Node Parser::prefixed(Place place) {
  static const std::set<std::string_view> prefixes{"-", "!", "*", "&", "&&", "mut", "ref", "return", "break"};
  const std::size_t first = at_;
  if (++depth_ > deepest) throw Unknown();
  Node whole;
  if (next(1) == "@" || (prefixes.contains(next()) && !ends_expression(next(1)))) {
    const bool takes_all = next() == "return" || next() == "break" || next(1) == "@";
    take();
    accept("@");
    const std::string_view head = before_next(first);
    whole = made(first, Kind::Prefixed, head, parts_of(takes_all ? range(place) : prefixed(place)));
  } else {
    whole = postfixed(place);
  }
  --depth_;
  return whole;
}

Node Parser::postfixed(Place place) {
  const std::size_t first = at_;
  std::vector<Node> chain = parts_of(operand(place));
  const auto whole = [&] {
    return chain.size() == 1 && chain[0].tries == 0 ? std::move(chain[0])
                                                    : made(first, Kind::Chain, {}, std::move(chain));
  };
  while (next() == "." || next() == "?" || next() == "[" || next() == "(") {
    if (next() == ".") {
      chain.push_back(link());
    } else if (accept("?")) {
      ++chain.back().tries;
    } else if (next() == "(") {
      const std::string_view callee = since(first);
      take();
      chain = parts_of(made(first, Kind::Call, callee, items(")", place)));
    } else {
      std::vector<Node> parts = parts_of(whole());
      expect("[");
      parts.push_back(expression());
      expect("]");
      chain = parts_of(made(first, Kind::Index, {}, std::move(parts)));
    }
  }
  return whole();
}

Node Parser::link() {
  const std::size_t first = at_;
  expect(".");
  take();
  if (accept("::")) skip_generics();
  const std::string_view name = since(first);
  return accept("(") ? made(first, Kind::Method, name, items(")", Place::Anywhere)) : made(first, Kind::Member, name);
}

Node Parser::operand(Place place) {
  const std::size_t first = at_;
  if (accept(rest_mark)) return made(first, Kind::Rest);
  if (next() == "(" || next() == "[") return bracketed(place);
  if (next() == "{") return block();
  if (next() == "if" || next() == "while" || next() == "for") return control();
  if (next() == "match") return match();
  if (next() == "let") return binding("=", Place::Head);
  if (next() == "|" || next() == "||" || next() == "move") return closure(place);
  if (next() == "const" || next() == "async" || next() == "loop") {
    take();
    accept("move");
    const std::string_view head = before_next(first);
    return made(first, Kind::Prefixed, head, parts_of(block()));
  }
  if (!next_is(Token::Kind::Literal)) return named(place);
  take();
  return made(first, Kind::Literal);
}

Node Parser::named(Place place) {
  const std::size_t first = at_;
  do {
    if (next() != "<" && !next_is(Token::Kind::Word)) throw Unknown();
    skip_generics();
  } while (accept("::"));
  const std::string_view path = since(first);
  if (place != Place::Head && accept("{")) return made(first, Kind::Struct, path, items("}", place, &Parser::field));
  if (!accept("!")) return made(first, Kind::Text);
  const std::string_view name = since(first);
  const std::string_view closer = take() == "[" ? "]" : ")";
  // What `vec!` holds is an array like any other.
  const bool was_in_macro = std::exchange(in_macro_, in_macro_ || name != "vec!");
  Node call = made(first, Kind::Macro, name, items(closer, Place::Anywhere));
  in_macro_ = was_in_macro;
  return call;
}

Node Parser::bracketed(Place place) {
  const std::size_t first = at_;
  if (accept("(")) {
    std::vector<Node> inside = items(")", place);
    const bool is_tuple = inside.size() != 1 || tokens_[at_ - 2].text == ",";
    return made(first, is_tuple ? Kind::Tuple : Kind::Bracketed, {}, std::move(inside));
  }
  expect("[");
  if (find(";") > find("]")) return made(first, Kind::Array, {}, items("]", place));
  std::vector<Node> parts = parts_of(expression());
  expect(";");
  parts.push_back(expression());
  expect("]");
  return made(first, Kind::Repeat, {}, std::move(parts));
}

Node Parser::field(Place place) {
  if (next(1) != ":") return item(place);
  const std::size_t first = at_;
  const std::string_view name = take();
  expect(":");
  return made(first, Kind::Field, name, parts_of(item(place)));
}

std::vector<Node> Parser::items(std::string_view closer, Place place, Node (Parser::*each)(Place)) {
  std::vector<Node> all;
  while (!accept(closer)) {
    all.push_back((this->*each)(place));
    if (next() != closer) expect(",");
  }
  return all;
}

} // namespace archec::embassy::layout
