// What has braces, or gets them when it is too long: blocks, branches, closures and arms.
#include "layout/printer.hpp"

#include "codegen/texts.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace archec::embassy::layout {
namespace {

using Kind = Node::Kind;

/// Whether an arm's body may start beside its arrow, and go on below.
bool may_follow_arrow(const Node& body) {
  const Node& core = core_of(body);
  if (core.kind == Kind::Index) return may_follow_arrow(core.parts[0]);
  constexpr std::array kinds{Kind::Match, Kind::Block, Kind::Closure, Kind::Array,
                             Kind::Call,  Kind::Macro, Kind::Struct,  Kind::Tuple};
  return std::ranges::count(kinds, core.kind) > 0 || is_method_call(core);
}

std::string in_braces(const std::string& inside, Room room) {
  return "{" + room.inner().new_line() + inside + room.new_line() + "}";
}

} // namespace

Laid Printer::block(std::span<const Node> statements, Room room) {
  if (statements.empty()) return "{}";
  const bool kept = std::exchange(keeps_chains_whole_, false);
  Texts lines;
  // A statement that cannot be made to fit stays as it is.
  for (const Node& statement : statements)
    lines.push_back(print(statement, room.inner()).value_or(std::string(statement.flat)));
  keeps_chains_whole_ = kept;
  return in_braces(codegen::joined(lines, room.inner().new_line()), room);
}

Laid Printer::as_statement(const Node& node, Room room) {
  return node.kind == Kind::Control ? control(node, room) : print(node, room);
}

/// Of a Control or a Match.
Laid Printer::condition_of(const Node& node, Room room) {
  const int keyword = width_of(node.kind == Kind::Match ? "match" : node.head) + 1;
  return print(node.parts[0], (node.kind == Kind::Match ? room : room.to_margin()).after(keyword));
}

Laid Printer::control(const Node& node, Room room, bool after_else) {
  const Room head = room.to_margin().after(after_else ? width_of("} else ") : 0);
  const Laid condition = condition_of(node, head);
  const Laid body = block(node.parts[1].parts, room);
  if (!condition || !body) return std::nullopt;
  const std::string start = fmt::format("{} {}", node.head, *condition);
  const bool is_long = !is_one_line(start) || width_of(start) + width_of(" {") > head.width;
  const bool brace_is_below = is_long && (!only_closes(start) || indentation_of(last_line(start)) > room.start());
  std::string text = start + (brace_is_below ? room.new_line() : " ") + *body;
  if (node.parts.size() == 2) return text;
  const Node& other = node.parts[2];
  const Laid otherwise =
      other.kind == Kind::Control ? control(other, Room::at(room.indent), true) : block(other.parts, room);
  return otherwise ? Laid(text + " else " + *otherwise) : std::nullopt;
}

Laid Printer::closure(const Node& node, Room room) {
  const Node& body = node.parts[0];
  if (width_of(node.head) + 1 > room.width) return std::nullopt;
  const Kind core = core_of(body).kind;
  Laid text = between(node.head, body, "", room);
  if (text &&
      (is_one_line(text) || node.in_macro || core == Kind::Match || core == Kind::Block || core == Kind::Struct))
    return text;
  text = block(node.parts, room);
  return text ? Laid(std::string(node.head) + *text) : std::nullopt;
}

Laid Printer::match(const Node& node, Room room) {
  const Laid value = condition_of(node, room.to_margin());
  if (!value) return std::nullopt;
  Texts lines;
  for (const Node& each : std::span(node.parts).subspan(1))
    lines.push_back(print(each, room.inner()).value_or(std::string(each.flat) + ","));
  const std::string start = "match " + *value;
  if (lines.empty()) return start + " {}";
  const bool is_long = !is_one_line(start) || width_of(start) + width_of(" {") > room.to_margin().width;
  return start + (is_long && !only_closes(start) ? room.new_line() : " ") +
         in_braces(codegen::joined(lines, room.inner().new_line()), room);
}

/// Its pattern and its guard.
Laid Printer::arm_head(const Node& node, Room room) {
  const int arrow = width_of(" => {");
  Laid pattern = print(node.parts[0], room.less(arrow));
  if (!pattern || node.parts.size() == 2) return pattern;
  const int taken = width_of(last_line(*pattern)) - indentation_of(last_line(*pattern));
  if (is_one_line(pattern) || taken <= step)
    if (const Laid guard = between(" if ", node.parts[1], "", room.after(taken).less(arrow));
        guard && (is_one_line(guard) || taken <= step))
      return *pattern + *guard;
  const Laid guard = between("if ", node.parts[1], "", room.inner().less(arrow));
  return guard ? Laid(*pattern + room.inner().new_line() + *guard) : std::nullopt;
}

/// With its comma, if it needs one.
Laid Printer::arm(const Node& node, Room room) {
  const Laid head = arm_head(node, room);
  if (!head) return std::nullopt;
  const Node& body = node.parts.back();
  const bool has_long_guard = node.parts.size() == 3 && !is_one_line(head);
  const std::string start = *head + " =>" + (has_long_guard && body.flat != "{}" ? room.new_line() : " ");
  if (body.kind == Kind::Block) return start + block(body.parts, room).value_or("");

  const Room rest =
      room.after(width_of(last_line(*head)) - (is_one_line(head) ? 0 : room.indent) + width_of(" => ")).less(1);
  const Laid beside = has_long_guard || rest.width < 0 ? std::nullopt : as_statement(body, rest);
  if (beside && is_one_line(beside) && fits(*beside, rest)) return start + *beside + ",";
  const Laid below = as_statement(body, room.inner());
  if (beside &&
      (!below || (!is_better_below(*beside, *below) &&
                  (is_one_line(beside) || (may_follow_arrow(body) && width_of(first_line(*beside)) <= rest.width)))))
    return start + *beside + ",";
  const bool leaves = body.flat.starts_with("return ") || body.flat == "return";
  return below ? Laid(start + in_braces(*below + (leaves ? ";" : ""), room)) : std::nullopt;
}

} // namespace archec::embassy::layout
