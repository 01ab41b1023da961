#include "layout/heads.hpp"

#include "codegen/texts.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::embassy::layout {
namespace {

using codegen::Texts;
using Line = std::span<const Token>;

std::size_t position_of(Line line, std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find(line, text, &Token::text) - line.begin());
}

std::string text_of(Line line) {
  return line.empty() ? "" : std::string(spanning(line.front().text, line.back().text));
}

int depth_change(std::string_view sign) {
  if (sign == "(" || sign == "[" || sign == "{" || sign == "<") return 1;
  if (sign == ")" || sign == "]" || sign == "}" || sign == ">") return -1;
  return sign == ">>" ? -2 : 0;
}

struct List {
  std::string before; ///< With the opening bracket.
  Texts items;
  std::string after; ///< With the closing one.
};

/// The list in the first such bracket from that token on that stands in no other.
std::optional<List> list_in(Line line, std::size_t from, std::string_view bracket) {
  int depth = 0;
  for (; from < line.size() && (depth > 0 || line[from].text != bracket); ++from)
    depth += depth_change(line[from].text);
  if (from == line.size()) return std::nullopt;
  List list{text_of(line.first(++from))};
  for (std::size_t i = from; i < line.size(); ++i) {
    depth += depth_change(line[i].text);
    if (depth > 0 || (depth == 0 && line[i].text != ",")) continue;
    if (i > from) list.items.push_back(text_of(line.subspan(from, i - from)));
    from = i + 1;
    if (depth == 0) continue;
    list.after = text_of(line.subspan(i));
    return list;
  }
  return std::nullopt;
}

Laid signature(Line line, Room room) {
  const std::optional<List> list = list_in(line, position_of(line, "fn"), "(");
  if (!list || list->items.empty()) return std::nullopt;
  if (width_of(text_of(line)) <= room.width) {
    // A declaration that just fits is measured as if it had a body, but only for its result.
    if (!list->after.starts_with(") ->") || !list->after.ends_with(';')) return std::nullopt;
    return list->before + codegen::joined(list->items) + ")" + room.new_line() + list->after.substr(2);
  }
  const std::string new_line = room.inner().new_line();
  return list->before + new_line + codegen::joined(list->items, "," + new_line) + "," + room.new_line() + list->after;
}

Laid imports(Line line, Room room) {
  const std::optional<List> list = list_in(line, position_of(line, "use"), "{");
  if (!list) return std::nullopt;
  const Room inner = room.inner().less(1);
  return list->before + inner.new_line() + filled(list->items, inner) + "," + room.new_line() + list->after;
}

Laid implementation(Line line, Room room) {
  const std::size_t word = position_of(line, "for");
  if (word == line.size() || line.back().text != "{") return std::nullopt;
  return text_of(line.first(word)) + room.inner().new_line() + text_of(line.subspan(word, line.size() - word - 1)) +
         room.new_line() + "{";
}

} // namespace

Laid broken_head(Line line, Room room) {
  const std::size_t start =
      line[0].text != "pub" ? 0 : (line.size() > 1 && line[1].text == "(" ? position_of(line, ")") + 1 : 1);
  const auto word = [&](std::size_t i) { return start + i < line.size() ? line[start + i].text : ""; };
  const int width = width_of(text_of(line));
  // rustfmt keeps two columns free after a list of imports.
  if (word(0) == "use" && width > room.width - 2) return imports(line, room);
  if (width < room.width) return std::nullopt;
  if (word(0) == "fn" || ((word(0) == "async" || word(0) == "const") && word(1) == "fn")) return signature(line, room);
  return word(0) == "impl" && width > room.width ? implementation(line, room) : std::nullopt;
}

} // namespace archec::embassy::layout
