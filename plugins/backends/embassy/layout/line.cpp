// A line may go on from the one before it, or open a block. It is made a whole statement to be printed.
#include "layout/line.hpp"

#include "layout/heads.hpp"
#include "layout/parser.hpp"
#include "layout/printer.hpp"

#include <algorithm>

namespace archec::embassy::layout {
namespace {

using Line = std::span<const Token>;

std::string_view text_of(Line line) { return spanning(line.front().text, line.back().text); }

/// Some code takes several lines however short it is.
bool may_need_breaking(Line line, Room room) {
  if (width_of(text_of(line)) >= room.width) return true;
  const auto has = [&](std::string_view text) { return std::ranges::count(line.subspan(1), text, &Token::text) > 0; };
  return (has("}") && (has("if") || has("else") || has("match") || line[0].text == "match")) ||
         (has("let") && has("&&"));
}

/// What closes each bracket that the line leaves open.
std::string closers_of(Line line) {
  constexpr std::string_view opening = "([{";
  constexpr std::string_view closing = ")]}";
  std::string closers;
  for (const Token& token : line) {
    if (const std::size_t kind = opening.find(token.text[0]); kind != std::string_view::npos)
      closers.insert(0, 1, closing[kind]);
    if (closing.find(token.text[0]) != std::string_view::npos) closers.erase(0, 1);
  }
  return closers;
}

Laid printed(Line code, Room room, bool after_else) {
  const bool has_comma = code.back().text == ",";
  const Node tree = Parser(code.first(code.size() - (has_comma ? 1 : 0))).line();
  Printer printer;
  if (after_else) return tree.kind == Node::Kind::Control ? printer.control(tree, room, true) : std::nullopt;
  if (tree.kind == Node::Kind::Arm || !has_comma) return printer.print(tree, room);
  const Laid item = printer.print(tree, room.less(1));
  return item ? Laid(*item + ",") : std::nullopt;
}

/// The lines below are already there, so it is broken only in ways that leave them and their closing line as they are.
Laid printed_opening(Line code, Room room, bool after_else) {
  const std::string closers = closers_of(code) + (code[0].text == "let" ? ";" : "");
  const std::string whole = std::string(text_of(code)) + " " + std::string(rest_mark) + " " + closers;
  const Laid text = printed(tokens_of(whole), room, after_else);
  if (!text || !text->ends_with(room.new_line() + closers)) return std::nullopt;
  const std::size_t end = text->rfind(room.inner().new_line() + std::string(rest_mark));
  return end != std::string::npos ? Laid(text->substr(0, end)) : std::nullopt;
}

Laid broken_statement(Line line, Room room) {
  const bool after_else = line.size() > 2 && line[0].text == "}" && line[1].text == "else";
  const Line code = line.subspan(after_else ? 2 : 0);
  try {
    const Laid text = (code.back().text == "{" ? printed_opening : printed)(code, room, after_else);
    return text ? Laid((after_else ? "} else " : "") + *text) : std::nullopt;
  } catch (const Unknown&) {
    return std::nullopt;
  }
}

/// Whether only commas have come or gone, and braces and the semicolon before one have come.
bool has_same_code(Line before, Line after) {
  constexpr std::array added{"{", "}", ",", ";"};
  for (const Token& token : after) {
    if (!before.empty() && before[0].text == "," && token.text == "}") before = before.subspan(1);
    if (!before.empty() && before[0].text == token.text)
      before = before.subspan(1);
    else if (std::ranges::count(added, token.text) == 0)
      return false;
  }
  return before.empty();
}

} // namespace

Laid broken_line(Line line, Room room) {
  Laid text = broken_head(line, room);
  if (!text && may_need_breaking(line, room)) text = broken_statement(line, room);
  // Whatever a rule gets wrong must cost only looks.
  return text && has_same_code(line, tokens_of(*text)) ? text : std::nullopt;
}

} // namespace archec::embassy::layout
