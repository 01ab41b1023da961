#include "formats.hpp"

#include <archec/reporter.hpp>

#include <fmt/format.h>

namespace archec::trace_matrix {
namespace {

using Cells = std::vector<std::string>;

Cells element_cells(const Matrix& matrix, const TracedRequirement& traced) {
  Cells cells;
  for (const TracedElement& element : traced.elements) {
    const std::string code =
        element.code.empty() ? matrix.without_code() : fmt::to_string(fmt::join(element.code, "; "));
    cells.push_back(fmt::format("{},{},{}", csv_cell(element.name), csv_cell(element.at), csv_cell(code)));
  }
  return cells.empty() ? Cells{",,"} : cells;
}

Cells case_cells(const Matrix& matrix, const TracedRequirement& traced) {
  if (!traced.skipped.empty()) return {",does not apply"};
  std::string checks;
  for (const auto& [name, mark] : traced.checks())
    if (mark.kind != Mark::Kind::Missing) checks += fmt::format("; {}: {}", name, mark.text);
  for (std::size_t i = 0; i < matrix.runners.size(); ++i)
    for (const std::string& remark : traced.remarks[i])
      checks += fmt::format("; note: in {}, {}", matrix.runners[i].place, remark);
  Cells cells;
  for (const TracedCase& test : traced.cases) {
    Cells marks;
    for (std::size_t i = 0; i < matrix.runners.size(); ++i)
      marks.push_back(fmt::format("{}: {}", matrix.runners[i].name, test.marks[i].text));
    cells.push_back(csv_cell(test.id) + "," + csv_cell(fmt::format("{}{}", fmt::join(marks, "; "), checks)));
  }
  return cells.empty() ? Cells{"," + csv_cell("no case" + checks)} : cells;
}

} // namespace

std::string csv_of(const Matrix& matrix) {
  std::string text = "requirement,title,element,element_at,generated,test_case,result\r\n";
  for (const TracedRequirement& traced : matrix.requirements) {
    const Cells cases = case_cells(matrix, traced);
    for (const std::string& element : element_cells(matrix, traced))
      for (const std::string& test : cases)
        text += fmt::format("{},{},{},{}\r\n", csv_cell(traced.id), csv_cell(traced.title), element, test);
  }
  return text;
}

} // namespace archec::trace_matrix
