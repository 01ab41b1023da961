#include "features/typing.hpp"

#include "project/places.hpp"
#include "project/spelling.hpp"
#include "syntax/cursor.hpp"

namespace archec::lsp {
namespace {

using syntax::Token;

/// With too few, these do not look at any.
int least_arguments(std::string_view function) {
  return function == "clamp" ? 3 : syntax::is_among(function, {"send", "min", "max"}) ? 2 : 1;
}

bool is_in_comment(std::string_view text, std::size_t offset) {
  const syntax::Lexer lexer(text, false);
  // Only a comment in `/* */` can have started on an earlier line.
  const std::size_t start = start_of_line(text, std::min(text.substr(0, offset).rfind("/*"), offset));
  std::vector<syntax::Comment> comments;
  Token token = lexer.scan({.offset = static_cast<std::uint32_t>(start)}, &comments);
  while (token.kind != Token::Kind::End && token.end.offset < offset) token = lexer.scan(token.end, &comments);
  if (token.kind == Token::Kind::UnclosedComment && token.start.offset < offset) return true;
  return std::ranges::any_of(comments, [&](const syntax::Comment& comment) {
    const std::size_t end = comment.start.offset + comment.text.size();
    return comment.start.offset < offset && (offset < end || (offset == end && comment.text.starts_with("//")));
  });
}

bool starts_declaration(std::string_view text, std::size_t line) {
  return line < text.size() && is_in_word(text[line]);
}

} // namespace

Opened opened_in(std::string_view line) {
  Opened opened;
  const syntax::Lexer lexer(line, false);
  Token before;
  for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end)) {
    if (token.is("(") || token.is("[")) opened.closers.insert(0, token.is("(") ? ")" : "]");
    if (token.is(")") || token.is("]")) opened.closers.erase(0, 1);
    opened.braces += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
    if (token.is("(") || token.is(")")) opened.lacking_arguments = token.is("(") ? least_arguments(before.text) - 1 : 0;
    if (token.is(",")) --opened.lacking_arguments;
    if (token.is("?") || token.is(":")) opened.lacks_otherwise = token.is("?");
    if (token.kind == Token::Kind::UnclosedString) {
      opened.string = line.substr(token.start.offset + 1);
      opened.before_string = before.text;
      break;
    }
    if (!token.is(":")) before = token;
  }
  return opened;
}

bool has_open_quote(std::string_view content) { return std::ranges::count(content, '"') % 2 == 1; }

std::optional<Typing> typing_at(std::string_view text, std::size_t offset) {
  if (is_in_comment(text, offset)) return std::nullopt;
  const std::size_t line = start_of_line(text, offset);
  const std::string_view before = text.substr(line, offset - line);
  const Opened opened = opened_in(before);
  const bool holds_code = opened.before_string == "text" || opened.before_string == "inject";
  Typing typing{offset, offset, opened.string && (!holds_code || has_open_quote(*opened.string))};
  if (opened.string && opened.before_string == "import") typing.import = opened.string;
  if (std::ranges::count(before, '`') % 2 == 1) {
    typing.start = line + before.rfind('`');
    const std::size_t closing = text.substr(0, end_of_line(text, offset)).find('`', offset);
    typing.end = closing != std::string_view::npos ? closing + 1 : offset;
    return typing;
  }
  while (typing.start > line && is_in_word(text[typing.start - 1])) --typing.start;
  while (typing.end < text.size() && is_in_word(text[typing.end])) ++typing.end;
  const std::size_t last = text.substr(line, typing.start - line).find_last_not_of(" \t");
  typing.starts_statement = last == std::string_view::npos || before[last] == '{' || before[last] == ';';
  const bool is_number = typing.start < offset && std::isdigit(static_cast<unsigned char>(text[typing.start])) != 0;
  const bool is_in_id = text.substr(0, typing.start).ends_with('-') || text.substr(0, typing.start).ends_with('.');
  return is_number && !is_in_id && !opened.string ? std::nullopt : std::optional(typing);
}

std::size_t start_of_declaration(std::string_view text, std::size_t offset) {
  // The line at the caret may lack its indentation, so the search starts above it.
  std::size_t line = start_of_line(text, offset);
  while (line > 0) {
    line = start_of_line(text, line - 1);
    if (starts_declaration(text, line)) break;
  }
  return line;
}

std::size_t end_of_declaration(std::string_view text, std::size_t offset) {
  std::size_t end = end_of_line(text, offset);
  while (end < text.size() && !starts_declaration(text, end + 1)) end = end_of_line(text, end + 1);
  return end;
}

} // namespace archec::lsp
