#include "sections.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace archec::html {
namespace {

constexpr std::array gravest_first{Verdict::Fail,         Verdict::Error, Verdict::Inconclusive,
                                   Verdict::NotCheckable, Verdict::Pass,  Verdict::Skip};

struct Tally {
  explicit Tally(const Report& report) {
    for (const ReportedResult& result : report.results()) ++verdicts[result.verdict()];
    for (const Diagnostic& diagnostic : report.diagnostics()) ++severities[diagnostic.severity()];
    for (const TraceRow& row : report.trace_matrix())
      doubted += std::ranges::count(row.evidence(), Evidence::Standing::Doubtful, &Evidence::standing) > 0 ? 1 : 0;
  }

  std::map<Verdict, std::size_t> verdicts;
  std::map<Severity, std::size_t> severities;
  std::size_t doubted = 0; ///< Requirements, such as one that a passing case breaks on the side.
};

/// Its mood, and its words. Only a run in which all was checked, and all passed, is called good.
std::pair<const char*, std::string> headline_of(Tally tally, std::size_t results) {
  const std::size_t failed = tally.verdicts[Verdict::Fail] + tally.verdicts[Verdict::Error];
  const std::size_t passed = tally.verdicts[Verdict::Pass];
  const std::size_t errors = tally.severities[Severity::Error];
  const std::size_t warnings = tally.severities[Severity::Warning];
  const std::string checks = counted(results, "check");
  if (failed > 0) return {"bad", fmt::format("{} of {} failed", failed, checks)};
  if (errors > 0) return {"bad", "The run failed, with " + counted(errors, "error")};
  if (passed < results)
    return {"doubt", fmt::format("Nothing failed, but {} of {} gave no answer", results - passed, checks)};
  if (tally.doubted > 0)
    return {"doubt",
            fmt::format("No check failed, but Traceability puts {} in doubt", counted(tally.doubted, "requirement"))};
  const std::string with = warnings > 0 ? ", with " + counted(warnings, "warning") : "";
  if (results == 0) return {warnings > 0 ? "doubt" : "idle", "The run gave no error and no verdict" + with};
  return {warnings > 0 ? "doubt" : "good",
          (results == 1 ? "The one check passed" : fmt::format("All {} passed", checks)) + with};
}

} // namespace

bool is_failure(const ReportedResult& result) {
  return result.verdict() == Verdict::Fail || result.verdict() == Verdict::Error;
}

std::vector<ReportedResult> in_order(std::vector<ReportedResult> results) {
  std::ranges::stable_sort(
      results, {}, [](const ReportedResult& result) { return std::ranges::find(gravest_first, result.verdict()); });
  return results;
}

std::string summary_of(const Report& report) {
  const Tally tally(report);
  std::string counts;
  for (const Verdict verdict : gravest_first)
    if (tally.verdicts.contains(verdict))
      counts += badge(mood_of(verdict), fmt::format("{} {}", tally.verdicts.at(verdict), name_of(verdict)));
  for (const auto& [severity, mood] : {std::pair(Severity::Error, "bad"), std::pair(Severity::Warning, "doubt")})
    if (tally.severities.contains(severity))
      counts += R"(<a href="#diagnostics">)" +
                badge(mood, counted(tally.severities.at(severity), fmt::format("{} diagnostic", name_of(severity)))) +
                "</a>";
  const auto [mood, words] = headline_of(tally, report.results().size());
  return fmt::format("<div class=\"summary {}\"><strong>{}</strong><span>{}</span></div>\n", mood, words, counts);
}

std::string verdicts_of(Results results, std::size_t told, std::size_t room) {
  constexpr std::size_t brief = 260;
  Shelf rows(room);
  for (std::size_t i = 0; i < results.size(); ++i)
    rows.add([&, &result = results[i]] {
      const std::string name = heading(result.id(), result.title());
      const std::string worst =
          result.worst() ? " <span class=\"faint\">· " + text(result.worst()->text()) + "</span>" : "";
      return row({badge(result.verdict()),
                  i < told ? fmt::format(R"(<a href="#failure-{}">{}</a>)", i + 1, name) : name, text(result.pass()),
                  i < told ? text(result.message(), brief) : text(result.message()) + worst});
    });
  if (results.empty()) return {};
  return table("verdicts", {"Verdict", "Requirement or check", "By", "What was found"}, rows.pieces()) +
         rows.apology("result", see_json);
}

} // namespace archec::html
