// Rows of operators, and of members and methods.
#include "layout/printer.hpp"

#include "codegen/texts.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::embassy::layout {
namespace {

using Kind = Node::Kind;

/// A last call that takes this many lines stays beside the rest of its chain.
constexpr int long_call = 5;

/// Whether it ends in a closing bracket on a line of its own, or in little more. `end` is the last of its lines.
bool is_like_a_block(const Node& node, std::string_view end) {
  if (node.kind == Kind::Literal) return width_of(end) - indentation_of(end) <= step;
  if (node.kind == Kind::Bracketed || node.kind == Kind::Operation || node.kind == Kind::Index ||
      (node.kind == Kind::Prefixed && !node.head.starts_with('&')))
    return is_like_a_block(node.parts.back(), end);
  constexpr std::array kinds{Kind::Call,    Kind::Macro, Kind::Array, Kind::Struct,
                             Kind::Control, Kind::Block, Kind::Match};
  return std::ranges::count(kinds, node.kind) > 0 || is_method_call(node);
}

/// Of the chains that have a `let`, only `name && let ...` may stand on one line.
bool may_be_a_row(const Node& operation) {
  const std::vector<Node>& operands = operation.parts;
  return std::ranges::count(operands, Kind::Let, &Node::kind) == 0 ||
         (operands.size() == 2 && core_of(operands[0]).kind == Kind::Text &&
          operands[0].flat.find("::") == std::string_view::npos);
}

} // namespace

Laid Printer::operation(const Node& node, Room room) {
  if (Laid row = may_be_a_row(node) ? operation_in_a_row(node, room) : std::nullopt) return row;
  const std::string sign = fmt::format("{} ", node.head);
  const Room below = room.inner().less(room.reserve());
  Laid text = print(node.parts[0], room);
  for (std::size_t i = 1; text && i < node.parts.size(); ++i) {
    const std::string_view end = last_line(*text);
    // So short a line would look lost above the next.
    const bool is_stub = width_of(end) + (is_one_line(text) ? room.start() : 0) <= below.indent;
    Laid more = is_stub ? between(" " + sign, node.parts[i], "", room.after(width_of(end) - indentation_of(end)))
                        : std::nullopt;
    if (!more) {
      more = between(sign, node.parts[i], "", below);
      if (more) more->insert(0, below.new_line());
    }
    text = more ? Laid(std::move(*text) + *more) : std::nullopt;
  }
  return text || node.parts.size() > 2 ? text : pair(node, " " + sign, room);
}

Laid Printer::operation_in_a_row(const Node& node, Room room) {
  std::string row;
  for (const Node& operand : std::span(node.parts).first(node.parts.size() - 1)) {
    if (operand.must_break) return std::nullopt;
    row += fmt::format("{} {} ", operand.flat, node.head);
  }
  const Laid last = print(node.parts.back(), room.after(width_of(row)));
  if (!last || !fits(row + *last, room)) return std::nullopt;
  const bool may_go_on = last->starts_with('{') || (!last->starts_with('(') && width_of(row) <= step);
  return is_one_line(last) || may_go_on ? Laid(row + *last) : std::nullopt;
}

/// Two things and the sign between them, which has its spaces.
Laid Printer::pair(const Node& node, const std::string& sign, Room room) {
  const bool is_array = node.kind == Kind::Repeat;
  const std::string closing = is_array ? "]" : "";
  Laid left = print(node.parts[0], room.to_margin().less(is_array ? 2 : 0));
  if (!left) return std::nullopt;
  if (is_array) left->insert(0, "[");
  const Room rest = room.after(width_of(last_line(*left)));
  if (const Laid right = between(sign, node.parts[1], closing, rest);
      right && width_of(first_line(*right)) <= rest.width &&
      (is_one_line(right) || width_of(*left) <= step || first_line(*right).ends_with('{')))
    return *left + *right;
  const Room below = room.inner().less(room.reserve());
  const Laid right = between(is_array ? "" : sign.substr(sign.find_first_not_of(' ')), node.parts[1], "", below);
  return right ? Laid(*left + (is_array ? ";" : "") + below.new_line() + *right + closing) : std::nullopt;
}

Laid Printer::link(const Node& node, Room room) { return between("", node, std::string(node.tries, '?'), room); }

Laid Printer::chain(const Node& node, Room room) {
  Laid root = link(node.parts[0], room);
  if (!root) return std::nullopt;
  bool ends_in_block = !is_one_line(root) && is_like_a_block(node.parts[0], last_line(*root));
  std::span<const Node> rest = std::span(node.parts).subspan(1);
  // A root no wider than the indentation keeps its first link beside it.
  for (; !rest.empty() && is_one_line(root) && width_of(*root) <= step - room.offset; rest = rest.subspan(1)) {
    const Laid first = link(rest[0], room.after(width_of(*root)));
    if (!first) break;
    *root += *first;
    ends_in_block = only_closes(*root);
  }
  if (!rest.empty()) {
    const Room below = ends_in_block ? Room::at(room.indent) : room.inner();
    Texts links{*root};
    for (const Node& each : rest.first(rest.size() - 1)) {
      const Laid text = link(each, below);
      if (!text) return std::nullopt;
      links.push_back(*text);
    }
    root = end_chain(std::move(links), rest.back(), room, below);
  }
  return root && fits(*root, room) ? root : std::nullopt;
}

/// All stay on one line if the last starts there, and takes no more lines than it would below.
Laid Printer::end_chain(Texts links, const Node& last, Room room, Room below) {
  const int tries = static_cast<int>(last.tries);
  const std::string row = codegen::joined(links, "");
  const bool follows_bracket = only_closes(links[0]);
  const int taken = width_of(follows_bracket ? last_line(links[0]) : row) + tries;
  const bool may_be_row = is_one_line(row) && taken < room.width;
  const Laid beside =
      may_be_row || follows_bracket ? link(last, (may_be_row ? room : below).less(tries).after(taken)) : std::nullopt;
  const Room alone =
      beside || !(may_be_row || follows_bracket) ? below.less(room.reserve()) : (may_be_row ? room : below);
  Laid text = link(last, alone.less(tries));
  if (beside) {
    const bool starts_there = width_of(first_line(*beside)) <= room.width - taken;
    const bool is_no_worse =
        !text || (starts_there && (breaks_in(*beside) + 1 >= long_call || breaks_in(*text) >= breaks_in(*beside)));
    if (is_no_worse && starts_there && may_be_row) return row + *beside;
    if (is_no_worse) text = beside;
  }
  if (!text || keeps_chains_whole_) return std::nullopt;
  links.push_back(*text);
  return codegen::joined(links, below.new_line());
}

} // namespace archec::embassy::layout
