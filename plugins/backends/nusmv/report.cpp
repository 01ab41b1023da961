#include "report.hpp"

#include "base/text.hpp"
#include "codegen/tools/toolchain.hpp"

#include <ranges>

namespace archec::nusmv {
namespace {

std::string_view trimmed(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  return line.substr(0, line.find_last_not_of(" \r") + 1);
}

/// Of "-- specification 'NAME' is true".
std::optional<bool> verdict_in(std::string_view line, const std::string& spec) {
  for (const char* kind : {"-- invariant ", "-- specification "}) {
    const std::string start = kind + ("'" + spec + "' ");
    if (!line.starts_with(start)) continue;
    const std::string_view rest = trimmed(line.substr(start.size()));
    if (rest == "is true" || rest == "is false") return rest == "is true";
  }
  return std::nullopt;
}

/// Some complaints start with the same stars.
bool is_of_banner(std::string_view line) {
  const std::string words = lower_case(std::string(line));
  return (line.starts_with("*** ") || line == "***") && words.find("warning") == std::string::npos &&
         words.find("error") == std::string::npos;
}

bool is_harmless(std::string_view line) {
  return line.empty() || is_of_banner(line) || line.starts_with("Trace Description: ") ||
         line.starts_with("Trace Type: ") || line == "-- as demonstrated by the following execution sequence";
}

/// Also of a word, as in "-0sd8_5".
std::optional<Value> number_in(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::size_t mark = text.find('_');
  text.remove_prefix(mark != std::string_view::npos ? mark + 1 : (is_negative ? 1 : 0));
  std::int64_t size = 0;
  if (read_all(text, size) != std::errc() || size < 0) return std::nullopt;
  return Value::integer(is_negative ? -size : size);
}

/// One that is left out does not matter.
Value value_of(const Model& model, VariableId id, const Report::Inputs& inputs) {
  const Variable& pick = model.machine.variables[id];
  const auto given = inputs.find(model.names.local(id));
  if (given == inputs.end()) return pick.range.low;
  const Form form = form_of(pick);
  if (form.kind == Form::Kind::Boolean) return Value::boolean(given->second == "TRUE");
  if (!form.is_symbol()) return number_in(given->second).value_or(pick.range.low);
  std::int64_t value = pick.range.high.as_integer();
  while (value > pick.range.low.as_integer() && model.names.symbol(*form.cell, value) != given->second) --value;
  return Value::integer(value);
}

/// With only one move, NuSMV takes that for a constant.
std::optional<std::uint32_t> move_in(const Model& model, const Report::Inputs& inputs) {
  const auto given = inputs.find("move");
  if (given == inputs.end()) return 0;
  for (std::uint32_t move = 0; move < model.machine.net.moves.size(); ++move)
    if (model.names.of_move(move) == given->second) return move;
  return std::nullopt;
}

} // namespace

Report report_in(const std::string& output, const std::string& spec) {
  Report report;
  bool has_verdict = false;
  bool is_input = false;
  for (const std::string& padded : codegen::lines_of(output)) {
    const std::string_view line = trimmed(padded);
    const bool is_in_trace = has_verdict && !report.holds;
    const std::size_t sign = line.find(" = ");
    if (const std::optional<bool> verdict = verdict_in(line, spec); verdict && !std::exchange(has_verdict, true)) {
      report.holds = *verdict;
    } else if (is_in_trace && (line.starts_with("-> Input: ") || line.starts_with("-> State: "))) {
      is_input = line.starts_with("-> Input: ");
      // Only what has changed is printed.
      if (is_input) report.inputs.push_back(report.inputs.empty() ? Report::Inputs() : report.inputs.back());
    } else if (is_in_trace && line == "-- Loop starts here") {
      report.loops.push_back(report.inputs.size());
    } else if (is_in_trace && sign != std::string_view::npos && sign == line.find(' ')) {
      if (is_input) report.inputs.back()[std::string(line.substr(0, sign))] = line.substr(sign + 3);
    } else if (!is_harmless(line)) {
      return {.oddity = std::string(line)};
    }
  }
  return has_verdict ? report : Report{.oddity = "it gave no verdict"};
}

std::optional<flat::Run> run_in(const Report& report, const Model& model, const Watch& watch, const Goal& goal) {
  const bool is_ctl = goal.logic == Goal::Logic::Branching;
  if (is_ctl && goal.formula.kind != flat::Temporal::Kind::AG) return std::nullopt;
  Player player(model.machine, runs_for(watch, goal));
  for (const Report::Inputs& inputs : report.inputs) {
    const std::optional<std::uint32_t> move = move_in(model, inputs);
    if (is_ctl && move == model.machine.schedule.exit && player.moves() > 0) return player.run();
    if (!move || !player.play(*move, [&](VariableId id) { return value_of(model, id, inputs); })) return std::nullopt;
  }
  if (is_ctl) return std::nullopt;
  if (goal.logic == Goal::Logic::Invariant)
    return player.first_breach(goal.formula.atom) ? std::optional(player.run()) : std::nullopt;
  // Several states may look like the last, though NuSMV's automaton for the formula tells them apart.
  for (const std::size_t loop : report.loops | std::views::reverse)
    if (player.breaks(goal.formula, loop)) return player.run(loop);
  return std::nullopt;
}

} // namespace archec::nusmv
