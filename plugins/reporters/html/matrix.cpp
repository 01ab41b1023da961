#include "sections.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace archec::html {
namespace {

using Standing = Evidence::Standing;

std::string badge_of(const Evidence& evidence) {
  switch (evidence.standing()) {
  case Standing::Passed: return badge("good", evidence.text());
  case Standing::Failed: return badge("bad", evidence.text());
  case Standing::Missing: return badge("idle", evidence.text());
  default: return badge("doubt", evidence.text());
  }
}

/// Those that have a result in this run: of cases, or else of the requirements themselves.
std::vector<std::string> sources_in(std::span<const TraceRow> rows, bool of_cases) {
  std::vector<std::string> all;
  std::set<std::string> of_some_case;
  std::set<std::string> with_results;
  for (const TraceRow& row : rows)
    for (const Evidence& evidence : row.evidence()) {
      if (std::ranges::count(all, evidence.source()) == 0) all.push_back(evidence.source());
      if (!evidence.test_case().empty()) of_some_case.insert(evidence.source());
      if (evidence.standing() != Standing::Missing) with_results.insert(evidence.source());
    }
  std::erase_if(all, [&](const std::string& source) {
    return !with_results.contains(source) || of_some_case.contains(source) != of_cases;
  });
  return all;
}

std::string cases_of(const TraceRow& row, const std::vector<std::string>& runners) {
  std::map<std::string, std::string> marks; // By case. What is of no case speaks against the requirement elsewhere.
  for (const Evidence& evidence : row.evidence())
    if (std::ranges::count(runners, evidence.source()) > 0)
      marks[evidence.test_case()] +=
          (runners.size() > 1 ? " <span class=\"faint\">" + text(evidence.source()) + "</span> " : " ") +
          badge_of(evidence);
  std::string markup = row.cases().empty() ? badge("doubt", "no case") : "";
  for (const std::string& test : row.cases())
    markup +=
        fmt::format("<div>{}{}</div>", text(test), runners.empty() ? " " + badge("idle", "not run") : marks[test]);
  return marks.contains("") ? markup + "<div>" + marks[""] + "</div>" : markup;
}

std::string row_of(const TraceRow& traced, const std::vector<std::string>& runners,
                   const std::vector<std::string>& judges) {
  std::vector<std::string> cells{heading(traced.id(), traced.title()),
                                 traced.satisfied_by().empty() ? badge("doubt", "nothing") : ""};
  if (!traced.skipped().empty())
    return fmt::format("<tr><td>{}</td><td class=\"faint\" colspan=\"{}\">does not apply: {}</td></tr>\n", cells[0],
                       judges.size() + 2, text(traced.skipped()));
  for (const std::string& element : traced.satisfied_by()) cells.back() += "<div>" + text(element) + "</div>";
  cells.push_back(cases_of(traced, runners));
  for (const std::string& judge : judges) {
    cells.emplace_back();
    for (const Evidence& evidence : traced.evidence())
      if (evidence.source() == judge) cells.back() += badge_of(evidence);
  }
  return row(cells);
}

} // namespace

std::string matrix_of(const Report& report, std::size_t room) {
  const std::vector<TraceRow> matrix = report.trace_matrix();
  if (matrix.empty()) return {};
  const std::vector<std::string> runners = sources_in(matrix, true);
  const std::vector<std::string> judges = sources_in(matrix, false);
  std::vector<std::string> headings{"Requirement", "Satisfied by",
                                    runners.size() == 1 ? "Verified by (" + text(runners[0]) + ")" : "Verified by"};
  for (const std::string& judge : judges) headings.push_back("<span class=\"source\">" + text(judge) + "</span>");
  Shelf rows(room);
  for (const TraceRow& traced : matrix) rows.add([&] { return row_of(traced, runners, judges); });
  return "<p class=\"faint\">With the results of this run alone.</p>\n" + table("matrix", headings, rows.pieces()) +
         rows.apology("requirement", "<code>archec gen --target trace-matrix</code> writes all of it.");
}

} // namespace archec::html
