#include "flat/export/export.hpp"

#include "verify/inputs.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec::flat {

Export::Export(const Generation& request, Abilities of_tool)
    : environment_(lower::environment_of(request.program)), stage_(request.program, *environment_, true),
      abilities(std::move(of_tool)), net(flatten({request.program, stage_, usual_matters(stage_), abilities})) {}

void Export::mention_refusals(Findings& findings) const {
  for (const Check& check : net.checks) {
    if (!check.refusal) continue;
    // A built-in check has no line. One that no export of this kind has is only mentioned in the file.
    const Location where = check.matter.where.line() > 0 ? check.matter.where : check.refusal->where();
    if (where.line() > 0)
      findings.add(Diagnostic(Severity::Warning, "not-exported", where,
                              fmt::format("`{}` is left out, since {}", check.matter.id, check.refusal->message()))
                       .suggest(check.refusal->mend()));
  }
}

std::vector<std::string> Export::remarks() const {
  std::vector<std::string> remarks;
  if (abilities.has_time) remarks.push_back("It takes for granted: " + premises_of(net) + ".");
  for (const Check& check : net.checks)
    if (const std::string omission = omission_of(check); !omission.empty()) remarks.push_back(omission + ".");
  for (const Watch& watch : net.watches)
    if (!watch.doubt.empty())
      remarks.push_back(fmt::format("If {} holds, that is no proof: {}.", watch.name, watch.doubt));
  return remarks;
}

std::string omission_of(const Check& check) {
  if (const auto foregone = foregone_verdict(check.matter))
    return fmt::format("{} is not checked here, or not in full: {}", check.matter.id, foregone->second);
  return check.refusal ? fmt::format("{} is not checked here: {}", check.matter.id, check.refusal->message()) : "";
}

Block first_values(const Net& net) {
  Block code;
  for (CellId id = 0; id < net.cells.size(); ++id)
    for (std::uint32_t i = 1; i < net.cells[id].length; ++i)
      if (const Cell& cell = net.cells[id]; cell.initial[i] != cell.initial[0])
        code.push_back(assign(id, cell.at_first(i), number(i)));
  return code;
}

std::string premises_of(const Net& net) {
  std::set<verify::MoveId> inputs;
  for (const Move& move : net.moves)
    if (move.kind == Move::Kind::Input) inputs.insert(move.deed);
  return verify::premises_of(net.stage, {net.tick}, inputs, net.premises);
}

std::string source_of(Location where) {
  return where.line() > 0 ? fmt::format("{}:{}", std::filesystem::path(where.file()).filename().string(), where.line())
                          : "";
}

std::string with_source(std::string_view text, Location where) {
  return where.line() > 0 ? fmt::format("{} ({})", text, source_of(where)) : std::string(text);
}

std::string as_comment(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?')) safe += ' ';
    safe += c == '\n' || c == '\t' || c == '\\' ? ' ' : c;
  }
  return safe;
}

} // namespace archec::flat
