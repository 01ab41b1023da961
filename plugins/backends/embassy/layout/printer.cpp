#include "layout/printer.hpp"

#include <fmt/core.h>

namespace archec::embassy::layout {

const Node& core_of(const Node& node) {
  const bool is_around = (node.kind == Node::Kind::Prefixed && node.head != "return " && node.head != "..") ||
                         node.kind == Node::Kind::Cast || (node.kind == Node::Kind::Chain && node.parts.size() == 1);
  return is_around ? core_of(node.parts[0]) : node;
}

bool is_method_call(const Node& node) {
  return node.kind == Node::Kind::Chain && node.parts.back().kind == Node::Kind::Method;
}

Laid Printer::print(const Node& node, Room room) {
  if (room.width < 0) return std::nullopt;
  if (!node.must_break && width_of(node.flat) <= room.width) return std::string(node.flat);
  const std::tuple key(&node, room, keeps_chains_whole_);
  if (const auto known = tried_.find(key); known != tried_.end()) return known->second;
  return tried_[key] = broken(node, room);
}

Laid Printer::broken(const Node& node, Room room) {
  switch (node.kind) {
  case Kind::Text: return std::nullopt;
  // A string cannot be broken, and may run past the margin.
  case Kind::Literal: return node.flat.starts_with('"') ? Laid(node.flat) : std::nullopt;
  // As many lines as make any rule take it for long.
  case Kind::Rest: return std::string(rest_mark) + "\n\n\n\n";
  case Kind::Member: return std::string(node.flat);
  case Kind::Prefixed: return between(node.head, node.parts[0], "", room);
  case Kind::Bracketed: return between("(", node.parts[0], ")", room);
  // rustfmt leaves room for the semicolon of a `return` twice.
  case Kind::Statement: return between("", node.parts[0], ";", room.less(node.flat.starts_with("return ") ? 1 : 0));
  case Kind::Call:
  case Kind::Macro:
  case Kind::Method:
  case Kind::Tuple:
  case Kind::Array: return list(node, room);
  case Kind::Struct: return structure(node, room);
  case Kind::Field: return field(node, room);
  case Kind::Operation: return operation(node, room);
  case Kind::Alternatives: return alternatives(node, room);
  case Kind::Repeat: return pair(node, "; ", room);
  case Kind::Cast: return pair(node, " as ", room);
  case Kind::Range: return pair(node, std::string(node.head), room);
  case Kind::Index: return index(node, room);
  case Kind::Chain: return chain(node, room);
  case Kind::Assignment: return assignment(node, room);
  case Kind::Let: return binding(node, room);
  case Kind::Closure: return closure(node, room);
  case Kind::Control: return control(node, room);
  case Kind::Match: return match(node, room);
  case Kind::Arm: return arm(node, room);
  case Kind::Block: break;
  }
  return block(node.parts, room);
}

Laid Printer::between(std::string_view before, const Node& node, std::string_view after, Room room) {
  const Laid inside = print(node, room.after(width_of(before)).less(width_of(after)));
  return inside ? Laid(fmt::format("{}{}{}", before, *inside, after)) : std::nullopt;
}

/// `target` ends in its `=`.
Laid Printer::assigned(const std::string& target, const Node& value, Room room) {
  Room rest = room.after(width_of(last_line(target)) - (is_one_line(target) ? 0 : room.indent) + 1);
  rest.width = std::max(rest.width, 0);
  const Laid beside = print(value, rest);
  if (beside && is_one_line(beside) && fits(*beside, rest)) return target + " " + *beside;
  const Room next = room.inner().less(rest.reserve());
  const Laid below = print(value, next);
  if (below && (!beside || (fits(*below, next) && is_better_below(*beside, *below))))
    return target + next.new_line() + *below;
  return beside ? Laid(target + " " + *beside) : std::nullopt;
}

Laid Printer::assignment(const Node& node, Room room) {
  const Laid target = between("", node.parts[0], fmt::format(" {}", node.head), room);
  return target ? assigned(*target, node.parts[1], room) : std::nullopt;
}

Laid Printer::binding(const Node& node, Room room) {
  Laid bound = assigned(std::string(node.head), node.parts[0], room);
  if (!bound || node.parts.size() == 1) return bound;
  const std::string_view end = last_line(*bound);
  const bool has_room = is_one_line(bound)
                            ? width_of(end) + width_of(" else {") <= room.width
                            : indentation_of(end) == room.indent && end.find_last_of(")]}") == end.size() - 1;
  const Laid otherwise = block(node.parts[1].parts, room);
  return otherwise ? Laid(*bound + (has_room ? " " : room.new_line()) + "else " + *otherwise) : std::nullopt;
}

Laid Printer::field(const Node& node, Room room) {
  if (Laid beside = between(fmt::format("{}: ", node.head), node.parts[0], "", room)) return beside;
  const Laid below = print(node.parts[0], room.inner());
  return below ? Laid(fmt::format("{}:{}{}", node.head, room.inner().new_line(), *below)) : std::nullopt;
}

Laid Printer::index(const Node& node, Room room) {
  const Laid array = print(node.parts[0], room);
  if (!array) return std::nullopt;
  const Room line = is_one_line(array) ? room : Room{room.indent, 0, columns - room.reserve()};
  const Laid beside = between("[", node.parts[1], "]", line.after(width_of(last_line(*array))));
  if (!is_one_line(beside))
    if (const Laid below = between("[", node.parts[1], "]", room.inner().less(room.reserve()));
        below && (!beside || is_one_line(below)))
      return *array + room.inner().new_line() + *below;
  return beside ? Laid(*array + *beside) : std::nullopt;
}

} // namespace archec::embassy::layout
