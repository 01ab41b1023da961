#include "tracing/gaps.hpp"

#include <fmt/core.h>

namespace archec::tracing {
namespace {

using Kind = Gap::Kind;

std::optional<Kind> gap_of_case(const Mark& mark) {
  if (mark.kind == Mark::Kind::Passed) return std::nullopt;
  if (mark.kind == Mark::Kind::Failed) return Kind::FailedCase;
  return mark.kind == Mark::Kind::Doubtful ? Kind::DoubtfulCase : Kind::CaseNotRun;
}

void add_gaps(const TracedRequirement& traced, const Matrix& matrix, std::vector<Gap>& gaps) {
  const auto add = [&](Kind kind, std::string detail) { gaps.push_back({kind, traced.id, std::move(detail)}); };
  if (traced.elements.empty()) add(Kind::NoElement, "nothing satisfies it");
  for (const TracedElement& element : traced.elements)
    if (matrix.knows_code && element.code.empty()) add(Kind::NoCode, element.name);
  if (traced.cases.empty()) add(Kind::NoCase, "no case verifies it");
  for (const TracedCase& test : traced.cases)
    for (std::size_t i = 0; i < test.marks.size(); ++i)
      if (const std::optional<Kind> kind = gap_of_case(test.marks[i]))
        add(*kind, fmt::format("{} in {}: {}", test.id, matrix.runners[i].place, test.marks[i].text));
  for (const auto& [name, mark] : traced.checks())
    if (mark.kind == Mark::Kind::Failed) add(Kind::FailedCheck, fmt::format("{}: {}", name, mark.text));
}

} // namespace

std::string_view name_of(Gap::Kind kind) {
  static constexpr std::array names{
      "no element", "no code", "no case", "failed case", "case not run", "doubtful pass", "failed proof or replay"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Gap> gaps_in(const Matrix& matrix) {
  std::vector<Gap> gaps;
  for (const TracedRequirement& traced : matrix.requirements)
    if (traced.skipped.empty()) add_gaps(traced, matrix, gaps);
  std::ranges::stable_sort(gaps, {}, &Gap::kind);
  return gaps;
}

} // namespace archec::tracing
