#include "declarations.hpp"

#include "codegen/page.hpp"
#include "flat/export/export.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

std::string type_of(const Labels& labels, const Cell& cell) {
  if (cell.sort == flat::Sort::Bool) return "bool";
  // A scratch cell may be declared wider than anything that it is given.
  const auto bound = [&](const Value& end) {
    return labels.text(constant(std::clamp(end, Value::integer(INT32_MIN), Value::integer(INT32_MAX)), cell.sort));
  };
  return fmt::format("int[{},{}]", bound(cell.range.low), bound(cell.range.high));
}

std::string declaration_of(const Net& net, const Names& names, const Labels& labels, CellId id) {
  const Cell& cell = net.cells[id];
  const std::string first = labels.text_for(id, cell.at_first());
  if (cell.length == 0) return fmt::format("{} {} = {};\n", type_of(labels, cell), names.cells[id], first);
  std::string all = first;
  for (std::uint32_t i = 1; i < cell.length; ++i) all += ", " + first;
  return fmt::format("{} {}[{}] = {{ {} }};\n", type_of(labels, cell), names.cells[id], cell.length, all);
}

std::string heading_for(const Net& net, const Cell& cell) {
  if (cell.role == Cell::Role::Signal) return "What a step has done, until it has been observed";
  if (cell.role == Cell::Role::Scratch) return "What is needed only inside a step";
  switch (cell.owner.kind) {
  case Owner::Kind::Part: return "Of the part " + net.name_of(cell.owner);
  case Owner::Kind::Queue: return "Of the link " + net.name_of(cell.owner);
  case Owner::Kind::Watch: return "Of the observer of " + net.name_of(cell.owner);
  case Owner::Kind::Environment: break;
  }
  return "Of the environment and the scheduler";
}

std::string variables(const Net& net, const Names& names, const Labels& labels) {
  std::map<std::pair<Cell::Role, Owner>, std::string> groups;
  for (CellId id = 0; id < net.cells.size(); ++id) {
    const Cell& cell = net.cells[id];
    if (names.cells[id].empty() || names.bound.contains(id)) continue;
    std::string& group =
        groups[cell.is_kept() ? std::pair(Cell::Role::Model, cell.owner) : std::pair(cell.role, Owner())];
    group += (group.empty() ? "\n" + comment(heading_for(net, cell)) : "") + declaration_of(net, names, labels, id);
  }
  std::string text;
  for (const auto& [key, group] : groups) text += group;
  return text;
}

std::string clocks(const Network& network, const Names& names) {
  std::string text;
  for (ClockId id = 0; id < network.clocks.size(); ++id) {
    if (names.clocks[id].empty() || std::ranges::count(network.automata, id, &Automaton::age) > 0) continue;
    const std::string& remark = network.clocks[id].comment;
    text += fmt::format("clock {};{}\n", names.clocks[id], remark.empty() ? "" : " // " + remark);
  }
  if (text.empty()) return text;
  return "\n" +
         comment("A timer's clock starts above 0 for a wait that is shorter than its longest. Where the scheduler asks "
                 "what is due, the clock of a timer that is stopped is set beyond its limit.") +
         text;
}

} // namespace

std::string comment(std::string_view text) {
  constexpr std::size_t widest = 100;
  std::string lines;
  for (const std::string& line : codegen::wrapped(flat::as_comment(text), widest)) lines += "// " + line + "\n";
  return lines;
}

std::string global_declarations(const Network& network, const Names& names, const Labels& labels,
                                const std::vector<std::string>& remarks) {
  std::string text =
      comment("Written by archec. One unit of time is a tick of " + format_duration(network.net.tick) + ".");
  for (const std::string& remark : remarks) text += comment(remark);
  const std::string cells = variables(network.net, names, labels);
  text += labels.constants().empty() ? "" : "\n";
  for (const auto& [name, value] : labels.constants())
    text += fmt::format("const int {} = {};\n", name, labels.text(constant(value, flat::Sort::Integer)));
  text += cells + clocks(network, names) + "\n";
  for (const std::string& channel : names.channels)
    if (!channel.empty()) text += fmt::format("chan {};\n", channel);
  return text;
}

std::string system_declaration(const Network& network, const Names& names) {
  std::string copies;
  std::string all;
  for (std::size_t i = 0; i < network.automata.size(); ++i) {
    for (std::size_t place = 0; const std::string& process : names.processes[i]) {
      if (process != names.automata[i]) copies += fmt::format("{} = {}({});\n", process, names.automata[i], place++);
      all += (all.empty() ? "  " : ",\n  ") + process;
    }
  }
  return fmt::format("{}{}system\n{};\n", copies, copies.empty() ? "" : "\n", all);
}

} // namespace archec::uppaal
