#include "base/words.hpp"
#include "formats.hpp"

#include <archec/reporter.hpp>

#include <fmt/format.h>

namespace archec::trace_matrix {
namespace {

using Row = std::vector<std::string>;

/// Text that is safe in a table's cell, or anywhere in a line but at its start.
std::string escaped(std::string_view raw) {
  const std::string text = printable(raw);
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    // An underscore inside a word emphasises nothing, and most names have one.
    const bool is_markup = std::string_view("\\`*[]|#~$").find(c) != std::string_view::npos ||
                           (c == '_' && !(is_in_word(i - 1) && is_in_word(i + 1)));
    if (is_markup) safe += '\\';
    if (c == '<' || c == '&')
      safe += c == '<' ? "&lt;" : "&amp;";
    else
      safe += c == '\n' ? ' ' : c;
  }
  return safe;
}

std::string line_of(Row cells) {
  for (std::string& cell : cells) cell = escaped(cell);
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string table_head(const Row& columns) { return "\n" + line_of(columns) + line_of(Row(columns.size(), "---")); }

/// "2 of 3 pass, 1 failed". A doubtful pass is not counted as one.
std::string tally_of(const TracedRequirement& traced, std::size_t runner) {
  const auto count = [&](Mark::Kind kind) {
    return std::ranges::count(traced.cases, kind, [&](const TracedCase& test) { return test.marks[runner].kind; });
  };
  if (traced.cases.empty()) return traced.skipped.empty() ? "no case" : "does not apply";
  if (count(Mark::Kind::Missing) == std::ssize(traced.cases)) return Mark().text;
  std::string tally = fmt::format("{} of {} pass", count(Mark::Kind::Passed), traced.cases.size());
  for (const auto& [kind, word] :
       {std::pair(Mark::Kind::Failed, "failed"), std::pair(Mark::Kind::Doubtful, "doubtful")})
    if (count(kind) > 0) tally += fmt::format(", {} {}", count(kind), word);
  return tally;
}

std::string with_remarks(const std::string& tally, const Row& remarks) {
  return remarks.empty() ? tally : fmt::format("{}; {}", tally, fmt::join(remarks, "; "));
}

std::string proof_of(const TracedRequirement& traced) {
  if (traced.proof_under_faults.kind == Mark::Kind::Missing) return traced.proof.text;
  return fmt::format("{}; under faults: {}", traced.proof.text, traced.proof_under_faults.text);
}

/// With a column for each runner between those.
std::string table_head(Row columns, const Matrix& matrix, const Row& last = {}) {
  for (const Runner& runner : matrix.runners) columns.emplace_back(runner.heading);
  columns.insert(columns.end(), last.begin(), last.end());
  return table_head(columns);
}

std::string overview_of(const Matrix& matrix) {
  std::string text = table_head({"Requirement", "Title", "Elements"}, matrix, {"Proof", "Replay"});
  for (const TracedRequirement& traced : matrix.requirements) {
    Row cells{traced.id, traced.title, std::to_string(traced.elements.size())};
    for (std::size_t i = 0; i < matrix.runners.size(); ++i)
      cells.push_back(with_remarks(tally_of(traced, i), traced.remarks[i]));
    cells.insert(cells.end(), {proof_of(traced), traced.replay.text});
    text += line_of(cells);
  }
  return text;
}

std::string elements_of(const Matrix& matrix, const TracedRequirement& traced) {
  if (traced.elements.empty()) return "\nNo element satisfies it.\n";
  std::string text = table_head({"Element", "Kind", "In the model", "In C"});
  for (const TracedElement& element : traced.elements)
    for (const std::string& place : element.code.empty() ? Row{matrix.without_code()} : element.code)
      text += line_of({element.name, element.kind, element.at, place});
  return text;
}

std::string cases_of(const Matrix& matrix, const TracedRequirement& traced) {
  if (!traced.skipped.empty()) return fmt::format("\nIt does not apply: {}.\n", escaped(traced.skipped));
  if (traced.cases.empty()) return "\nNo case verifies it.\n";
  std::string text = table_head({"Case", "Title"}, matrix);
  for (const TracedCase& test : traced.cases) {
    Row cells{test.id, test.title};
    for (const Mark& mark : test.marks) cells.push_back(mark.text);
    text += line_of(cells);
  }
  return text;
}

std::string section_of(const Matrix& matrix, const TracedRequirement& traced) {
  std::string text =
      fmt::format("\n### {}{}{}\n\n", escaped(traced.id), traced.title.empty() ? "" : " ", escaped(traced.title));
  const auto add_fact = [&](const char* name, const std::string& value) {
    if (!value.empty()) text += fmt::format("- {}: {}\n", name, escaped(value));
  };
  add_fact("Text", traced.text);
  add_fact("In the model", traced.at);
  add_fact("Part of", traced.parent);
  add_fact("Proof", proof_of(traced));
  add_fact("Replay", traced.replay.text);
  return text + elements_of(matrix, traced) + cases_of(matrix, traced);
}

std::string gaps_of(const Matrix& matrix, std::span<const Gap> gaps) {
  std::string text = "\n## Gaps\n";
  if (!matrix.knows_code) text += "\nWhether an element lacks code was not checked.\n";
  if (gaps.empty()) return text + "\nNone were found.\n";
  text += table_head({"Gap", "Requirement", "Detail"});
  for (const Gap& gap : gaps) text += line_of({std::string(name_of(gap.kind)), gap.requirement, gap.detail});
  return text;
}

} // namespace

std::string markdown_of(const Matrix& matrix, std::span<const Gap> gaps) {
  std::string text =
      fmt::format("# Trace matrix\n\nOf {}{}, whose digest is {}: {}, {}.\n", escaped(matrix.model),
                  matrix.system.empty() ? "" : fmt::format(" (system {})", escaped(matrix.system)), matrix.digest,
                  counted(matrix.requirements.size(), "requirement"), counted(gaps.size(), "gap"));
  for (const std::string& note : matrix.notes) text += fmt::format("\n**Note:** {}\n", escaped(note));
  if (matrix.requirements.empty()) return text;
  text += overview_of(matrix) + "\n## Requirements\n";
  for (const TracedRequirement& traced : matrix.requirements) text += section_of(matrix, traced);
  return text + gaps_of(matrix, gaps);
}

} // namespace archec::trace_matrix
