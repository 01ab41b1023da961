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

Cells case_cells(const TracedRequirement& traced) {
  if (!traced.skipped.empty()) return {",does not apply"};
  std::string checks;
  for (const auto& [name, mark] : traced.checks())
    if (mark.kind != Mark::Kind::Missing) checks += fmt::format("; {}: {}", name, mark.text);
  for (const std::string& remark : traced.in_simulator) checks += "; note: in the simulator, " + remark;
  for (const std::string& remark : traced.in_c) checks += "; note: in C, " + remark;
  Cells cells;
  for (const TracedCase& test : traced.cases)
    cells.push_back(csv_cell(test.id) + "," +
                    csv_cell(fmt::format("simulator: {}; C: {}{}", test.simulator.text, test.c.text, checks)));
  return cells.empty() ? Cells{"," + csv_cell("no case" + checks)} : cells;
}

} // namespace

std::string csv_of(const Matrix& matrix) {
  std::string text = "requirement,title,element,element_at,generated,test_case,result\r\n";
  for (const TracedRequirement& traced : matrix.requirements) {
    const Cells cases = case_cells(traced);
    for (const std::string& element : element_cells(matrix, traced))
      for (const std::string& test : cases)
        text += fmt::format("{},{},{},{}\r\n", csv_cell(traced.requirement->name), csv_cell(traced.requirement->title),
                            element, test);
  }
  return text;
}

} // namespace archec::trace_matrix
