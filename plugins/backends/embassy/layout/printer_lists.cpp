// Arguments, items, fields and alternatives.
#include "layout/printer.hpp"

#include "codegen/texts.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace archec::embassy::layout {
namespace {

using codegen::joined;
using codegen::Texts;
using Kind = Node::Kind;

/// Items up to this wide fill their lines.
constexpr int short_item = 10;
constexpr int short_pattern = 20;

bool is_simple(const Node& node) {
  const Node& core = core_of(node);
  if (core.kind == Kind::Text) return core.flat.find("::") == std::string_view::npos;
  if (core.kind == Kind::Chain || core.kind == Kind::Index || core.kind == Kind::Repeat)
    return std::ranges::all_of(core.parts, is_simple);
  return core.kind == Kind::Literal || core.kind == Kind::Member;
}

bool is_short_pattern(const Node& node) {
  const Node& core = core_of(node);
  const bool wraps_one =
      (core.kind == Kind::Call && core.head.find("::") == std::string_view::npos) || core.kind == Kind::Tuple;
  return width_of(node.flat) <= short_pattern && (wraps_one ? core.parts.size() <= 1 : is_simple(core));
}

/// How many arguments stand before the format, in a macro that has one.
std::optional<std::size_t> format_position(std::string_view macro) {
  static const std::map<std::string_view, std::size_t> all{
      {"format!", 0}, {"format_args!", 0}, {"print!", 0},   {"println!", 0}, {"eprint!", 0},    {"eprintln!", 0},
      {"panic!", 0},  {"write!", 1},       {"writeln!", 1}, {"assert!", 1},  {"assert_eq!", 2}, {"assert_ne!", 2}};
  const auto found = all.find(macro);
  return found != all.end() ? std::optional(found->second) : std::nullopt;
}

/// Whether the last item may start on the list's first line, and go on below it.
bool may_hang(const Node& list) {
  const Node& last = core_of(list.parts.back());
  if (last.kind == Kind::Closure) return std::ranges::count(list.parts, Kind::Closure, &Node::kind) <= 1;
  if (last.kind == Kind::Block) return true;
  constexpr std::array kinds{Kind::Call,   Kind::Macro,   Kind::Tuple, Kind::Array,
                             Kind::Struct, Kind::Control, Kind::Match};
  return list.parts.size() == 1 &&
         (width_of(list.head) < step || std::ranges::count(kinds, last.kind) > 0 || is_method_call(last));
}

/// The items on lines of their own, with no comma after the last.
std::string stacked(const Node& list, const Texts& items, Room room) {
  const std::string line_end = "," + room.new_line();
  if (!std::ranges::all_of(list.parts, is_simple)) return joined(items, line_end);
  if (const std::optional<std::size_t> position = format_position(list.head)) {
    if (items.size() <= *position) return joined(items, line_end);
    const auto format = items.begin() + static_cast<std::ptrdiff_t>(*position);
    const Texts before(items.begin(), format);
    const Texts after(format + 1, items.end());
    const bool are_rows = fit_in_a_row(before, room.width) && fit_in_a_row(after, room.width);
    return joined(are_rows ? Texts{joined(before), *format, joined(after)} : items, line_end);
  }
  const bool are_short =
      std::ranges::all_of(items, [](const std::string& item) { return width_of(item) <= short_item; });
  return are_short ? filled(items, room) : joined(items, line_end);
}

} // namespace

std::optional<Texts> Printer::each_of(std::span<const Node> nodes, Room room) {
  Texts texts;
  for (const Node& node : nodes) {
    Laid text = print(node, room);
    if (!text) return std::nullopt;
    texts.push_back(std::move(*text));
  }
  return texts;
}

Laid Printer::list(const Node& node, Room room) {
  if (node.kind == Kind::Call && width_of(node.head) > room.width) return std::nullopt;
  if (node.parts.empty()) return std::string(node.flat);
  const std::string opening(node.flat.substr(0, node.head.size() + 1));
  const char closing = node.flat.back();
  const bool needs_comma = node.kind == Kind::Tuple && node.parts.size() == 1;
  const Room row = room.after(width_of(opening)).less(1);
  const Room inner = room.inner().less(1);
  std::optional<Texts> items = each_of(std::span(node.parts).first(node.parts.size() - 1), inner);
  if (!items) return std::nullopt;

  Laid last = hanging(node, *items, row);
  const bool hangs = last.has_value();
  // What would hang over two lines is better whole on one.
  if (!last || (items->empty() && breaks_in(*last) == 1 && is_one_line(print(node.parts.back(), inner))))
    last = print(node.parts.back(), inner);
  if (!last) return std::nullopt;
  items->push_back(*last);
  const bool is_row = hangs || fit_in_a_row(*items, row.width);
  if (is_row && width_of(first_line(joined(*items))) <= row.width + 1)
    return opening + joined(*items) + (needs_comma ? "," : "") + closing;
  const bool has_comma = needs_comma || (!is_row && !node.in_macro);
  return opening + inner.new_line() + stacked(node, *items, inner) + (has_comma ? "," : "") + room.new_line() + closing;
}

/// The last item as it would stand after the others in the row; nothing if it cannot.
Laid Printer::hanging(const Node& node, std::span<const std::string> leading, Room room) {
  if (!may_hang(node) || !fit_in_a_row(leading, room.width)) return std::nullopt;
  for (const std::string& item : leading) room = room.after(width_of(item) + 2);
  const Node& last = node.parts.back();
  if ((last.kind == Kind::Control || last.kind == Kind::Match) && !is_one_line(condition_of(last, room)))
    return std::nullopt;
  const bool is_snug = node.parts.size() == 1 && width_of(node.head) < step;
  const bool kept =
      std::exchange(keeps_chains_whole_, keeps_chains_whole_ || (!is_snug && is_method_call(core_of(last))));
  Laid text = print(last, room);
  keeps_chains_whole_ = kept;
  return text && width_of(first_line(*text)) <= room.width ? text : std::nullopt;
}

Laid Printer::structure(const Node& node, Room room) {
  if (width_of(node.head) + 2 > room.width) return std::nullopt;
  if (node.parts.empty()) return std::string(node.flat);
  const Room inner = room.inner().less(1);
  const std::optional<Texts> fields = each_of(node.parts, inner);
  if (!fields) return std::nullopt;
  const bool has_comma = !node.in_macro && !fields->back().starts_with("..");
  return fmt::format("{} {{{}{}{}{}}}", node.head, inner.new_line(), joined(*fields, "," + inner.new_line()),
                     has_comma ? "," : "", room.new_line());
}

Laid Printer::alternatives(const Node& node, Room room) {
  const std::optional<Texts> patterns = each_of(node.parts, room);
  if (!patterns) return std::nullopt;
  if (!std::ranges::all_of(node.parts, is_short_pattern)) return joined(*patterns, room.new_line() + "| ");
  std::string text;
  std::string line = patterns->front();
  for (const std::string& pattern : std::span(*patterns).subspan(1)) {
    if (width_of(line) + width_of(" | ") + width_of(pattern) > room.width)
      text += std::exchange(line, "") + room.new_line();
    line += (line.empty() ? "| " : " | ") + pattern;
  }
  return text + line;
}

} // namespace archec::embassy::layout
