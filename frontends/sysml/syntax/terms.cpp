// Expressions and references.
#include "syntax/parser.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using Kind = Term::Kind;

/// From the loosest to the tightest.
const std::vector<std::vector<std::string_view>> levels = {{"??"},
                                                           {"implies"},
                                                           {"or", "|", "||"},
                                                           {"xor"},
                                                           {"and", "&", "&&"},
                                                           {"==", "!=", "===", "!=="},
                                                           {"istype", "hastype", "@", "@@", "as", "meta"},
                                                           {"<", ">", "<=", ">="},
                                                           {".."},
                                                           {"+", "-"},
                                                           {"*", "/", "%"},
                                                           {"**", "^"}};

template <class... Operands>
std::vector<Term> all_of(Operands... operands) {
  std::vector<Term> all;
  (all.push_back(std::move(operands)), ...);
  return all;
}

Term made(const Tokens& in, std::size_t start, Kind kind, std::string text, std::vector<Term> operands = {}) {
  constexpr std::uint32_t highest = 1000;
  Term term{kind, in.since(start), std::move(text), std::move(operands)};
  for (const Term& operand : term.operands) term.height = std::max(term.height, operand.height + 1);
  if (term.height > highest)
    refuse(term.span.where, fmt::format("this has more than {} operators in a row", highest), "split it", "too-large");
  return term;
}

Term read_qualified(Tokens& in, std::string_view what) {
  const std::size_t start = in.position();
  if (in.accept("$")) in.expect("::");
  Term path = made(in, start, Kind::Name, in.name(what).text);
  while (in.at("::") && !in.at({"*", "**"}, 1)) {
    in.take();
    path = made(in, start, Kind::Qualified, in.name("a name after `::`").text, all_of(std::move(path)));
  }
  return path;
}

/// `{ in x; x > 0 }`, of which archec has no use.
Term skip_function(Tokens& in) {
  const std::size_t start = in.position();
  for (int depth = 0; in.position() == start || depth > 0; in.take()) {
    if (in.at_end()) in.expect("}");
    depth += in.at("{") ? 1 : in.at("}") ? -1 : 0;
  }
  return made(in, start, Kind::Other, "function");
}

/// After the opening bracket.
void read_items(Tokens& in, std::string_view closing, std::vector<Term>& items) {
  while (!in.at(closing)) {
    const std::size_t start = in.position();
    if (in.at_name() && in.at("=", 1)) {
      std::string name = in.take().content();
      in.take();
      items.push_back(made(in, start, Kind::Named, std::move(name), all_of(read_expression(in))));
    } else {
      items.push_back(read_expression(in));
    }
    if (!in.accept(",")) break;
  }
  in.expect(closing);
}

Term read_list(Tokens& in, std::string_view opening, std::string_view closing) {
  const std::size_t start = in.position();
  in.expect(opening);
  std::vector<Term> items;
  read_items(in, closing, items);
  if (items.size() != 1) return made(in, start, Kind::List, {}, std::move(items));
  items[0].span = in.since(start);
  return std::move(items[0]);
}

Term read_operand(Tokens& in) {
  const std::size_t start = in.position();
  if (in.at("(")) return read_list(in, "(", ")");
  if (in.at("{")) return skip_function(in);
  if (in.peek().kind == Token::Kind::Number) return made(in, start, Kind::Number, in.take().content());
  if (in.peek().kind == Token::Kind::Text) return made(in, start, Kind::Text, in.take().content());
  if (in.at({"true", "false"})) return made(in, start, Kind::Truth, in.take().content());
  if (in.at({"null", "*"})) return made(in, start, Kind::Other, in.take().content());
  if (in.at("new") && in.at_name(1)) in.take();
  if (!in.at_name() && !in.at("$")) in.expected("a value", "write a number, a name or an expression here");
  return read_qualified(in, "a value");
}

/// After `->`: `select { ... }`, `size()` or `reduce '+'`.
Term read_arrow(Tokens& in, std::size_t start) {
  const std::string function = read_qualified(in, "a function").text;
  if (in.at({"(", "{"}) || in.at_name()) read_operand(in);
  return made(in, start, Kind::Other, "->" + function);
}

Term read_unary(Tokens& in) {
  const Tokens::Nested nested(in);
  const std::size_t start = in.position();
  if (!in.at({"-", "+", "~", "not", "!", "all", "istype", "hastype", "@", "@@", "as"})) return read_primary(in);
  std::string sign = in.take().content();
  return made(in, start, Kind::Operator, std::move(sign), all_of(read_unary(in)));
}

std::size_t level_of(const Tokens& in) {
  const auto has_it = [&](const auto& level) { return std::ranges::count(level, in.peek().span.text) > 0; };
  return static_cast<std::size_t>(std::ranges::find_if(levels, has_it) - levels.begin());
}

Term read_binary(Tokens& in, std::size_t loosest) {
  const std::size_t start = in.position();
  Term left = read_unary(in);
  for (std::size_t level = level_of(in); level >= loosest && level < levels.size(); level = level_of(in)) {
    const Tokens::Nested nested(in);
    std::string sign = in.take().content();
    const bool groups_right = level + 1 == levels.size();
    Term right = read_binary(in, groups_right ? level : level + 1);
    left = made(in, start, Kind::Operator, std::move(sign), all_of(std::move(left), std::move(right)));
  }
  return left;
}

} // namespace

Term read_expression(Tokens& in) {
  const std::size_t start = in.position();
  if (!in.accept("if")) return read_binary(in, 0);
  const Tokens::Nested nested(in);
  std::vector<Term> operands = all_of(read_binary(in, 0));
  for (const std::string_view joint : {"?", "else"}) {
    in.expect(joint);
    operands.push_back(read_expression(in));
  }
  return made(in, start, Kind::Operator, "if", std::move(operands));
}

Term read_path(Tokens& in, std::string_view what) {
  const std::size_t start = in.position();
  Term path = read_qualified(in, what);
  while (in.at({".", "#"}) && (in.at(".") || in.at("(", 1))) {
    if (in.take().span.text == ".")
      path = made(in, start, Kind::Member, read_qualified(in, "a name after `.`").text, all_of(std::move(path)));
    else
      path = made(in, start, Kind::Index, {}, all_of(std::move(path), read_list(in, "(", ")")));
  }
  return path;
}

Term read_primary(Tokens& in) {
  const std::size_t start = in.position();
  for (Term term = read_operand(in);;) {
    if (in.at({".", ".?"}) && in.at({"{", "metadata"}, 1)) {
      in.take();
      term = in.accept("metadata") ? made(in, start, Kind::Other, "metadata") : skip_function(in);
    } else if (in.accept(".")) {
      term = made(in, start, Kind::Member, read_qualified(in, "a name after `.`").text, all_of(std::move(term)));
    } else if (in.at("#") && in.at("(", 1) && in.accept("#")) {
      term = made(in, start, Kind::Index, {}, all_of(std::move(term), read_list(in, "(", ")")));
    } else if (in.at("[")) {
      term = made(in, start, Kind::Quantity, {}, all_of(std::move(term), read_list(in, "[", "]")));
    } else if (in.accept("->")) {
      term = read_arrow(in, start);
    } else if (term.is_path() && in.accept("(")) {
      std::vector<Term> operands = all_of(std::move(term));
      read_items(in, ")", operands);
      term = made(in, start, Kind::Call, {}, std::move(operands));
    } else {
      return term;
    }
  }
}

Multiplicity read_multiplicity(Tokens& in) {
  Term bounds = read_list(in, "[", "]");
  if (bounds.kind != Kind::Operator || bounds.text != "..") return {std::move(bounds), std::nullopt};
  return {std::move(bounds.operands[0]), std::move(bounds.operands[1])};
}

} // namespace archec::sysml
