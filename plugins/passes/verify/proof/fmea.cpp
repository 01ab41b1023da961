#include "proof/fmea.hpp"

#include "base/output_file.hpp"
#include "base/words.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec::verify {
namespace {

enum Column : std::uint8_t { Id, Title, Part, Effect, Alone, WithOthers, Undecided, Columns };
using TableRow = std::array<std::string, Columns>;

void append(std::string& cell, const std::string& item) { cell += (cell.empty() ? "" : "; ") + item; }

/// Whether the mode might break it, for all that is known.
bool leaves_open(const Trial& trial, std::uint32_t mode, bool only_hunts) {
  const auto has_it = [&](const Modes& modes) { return modes.empty() || std::ranges::count(modes, mode) > 0; };
  if (trial.duty().check != nullptr && !trial.duty().check->skipped.empty()) return false;
  if (std::ranges::any_of(trial.cuts(), [&](const Trial::Cut& cut) { return cut.modes == Modes{mode}; })) return false;
  if (!trial.cuts().empty() && trial.cuts()[0].modes.empty()) return true;
  const std::vector<Modes> open = trial.open_sets();
  return only_hunts || !trial.duty().not_checkable.empty() || std::ranges::any_of(open, has_it) ||
         (open.empty() && !trial.doubt().empty());
}

void add_findings(const Stage& stage, const Trial& trial, std::uint32_t mode, bool only_hunts, TableRow& row) {
  for (const Trial::Cut& cut : trial.cuts()) {
    if (std::ranges::count(cut.modes, mode) == 0) continue;
    std::vector<std::string> others;
    for (const std::uint32_t other : cut.modes)
      if (other != mode) others.push_back(stage.environment.modes[other].id);
    others.empty() ? append(row[Alone], trial.duty().id)
                   : append(row[WithOthers], trial.duty().id + " with " + listed(others));
  }
  const bool fails_anyway = !trial.cuts().empty() && trial.cuts()[0].modes.empty();
  if (leaves_open(trial, mode, only_hunts))
    append(row[Undecided], trial.duty().id + (fails_anyway ? " (fails with no fault)" : ""));
}

TableRow row_of(const Stage& stage, std::span<const Trial> trials, std::uint32_t position, bool only_hunts) {
  const lower::Mode& mode = stage.environment.modes[position];
  TableRow row{mode.id};
  if (mode.declared) {
    const sys::FailureMode& declared = stage.system.failure_modes[mode.declared];
    row = {mode.id, declared.title, declared.of ? stage.system.parts[declared.of].name : "", declared.effect};
  }
  if (!mode.injection) {
    row[Undecided] = "all: it was not injected";
    return row;
  }
  for (const Trial& trial : trials) add_findings(stage, trial, position, only_hunts, row);
  return row;
}

/// Whatever Markdown or HTML might make of a character, it stays that character.
std::string markdown_cell(std::string_view raw) {
  std::string text;
  for (const char c : printable(raw)) {
    if (std::string_view("\\`*_[]<>|&~$!").find(c) != std::string_view::npos) text += '\\';
    text += c == '\n' ? ' ' : c;
  }
  return text;
}

std::string markdown_of(std::span<const TableRow> rows, std::span<const Trial> trials, std::size_t most_faults) {
  std::string text = "# Failure modes and effects\n\n";
  for (const TableRow& row : rows) {
    for (const std::string& cell : row) text += "| " + markdown_cell(cell) + " ";
    text += &row == rows.data() ? "|\n|---|---|---|---|---|---|---|\n" : "|\n";
  }
  std::vector<std::string> ids;
  for (const Trial& trial : trials) ids.push_back(markdown_cell(trial.duty().id));
  return fmt::format(
      "{}\nEach failure mode may begin at any point and lasts, alone or in sets of up to {}. Checked: {}.\n", text,
      most_faults, ids.empty() ? "nothing" : listed(ids));
}

std::string csv_of(std::span<const TableRow> rows) {
  std::string text;
  for (const TableRow& row : rows)
    for (const std::string& cell : row) text += csv_cell(cell) + (&cell == &row.back() ? "\r\n" : ",");
  return text;
}

} // namespace

void write_fmea(const Stage& stage, const Settings& settings, std::span<const Trial> trials, const Setting& folder,
                Step& step) {
  std::vector<TableRow> rows{
      {"Failure mode", "Title", "Of", "Declared effect", "Requirements broken", "Broken with others", "Not decided"}};
  for (std::uint32_t mode = 0; mode < stage.environment.modes.size(); ++mode)
    rows.push_back(row_of(stage, trials, mode, settings.uses_bits));
  std::vector<std::string> paths;
  for (const auto& [name, text] :
       {std::pair("fmea.md", markdown_of(rows, trials, settings.most_faults)), std::pair("fmea.csv", csv_of(rows))}) {
    paths.push_back((std::filesystem::path(folder.text) / name).string());
    refuse_to_replace(step.sources, paths.back(), folder.where, "the FMEA table");
    write_file(paths.back(), text, folder.where);
  }
  step.findings.add({Severity::Hint, "fmea", {}, "the FMEA table is in " + listed(paths)});
}

} // namespace archec::verify
