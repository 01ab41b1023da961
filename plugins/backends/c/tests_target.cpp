#include "targets.hpp"

#include "testing/suite.hpp"
#include "tools/compile.hpp"
#include "tools/make.hpp"

#include "base/output_file.hpp"
#include "base/words.hpp"
#include "codegen/folder.hpp"
#include "testing/results_file.hpp"
#include "testing/selection.hpp"

#include <fmt/core.h>

namespace archec::c {
namespace {

namespace fs = std::filesystem;

constexpr const char* raw_results = "build/results.jsonl";

Finished run_suite(const Generation& request) {
  if (!request.coverage)
    return codegen::run_tool({fs::absolute(request.folder / suite_program), "--results", raw_results}, request.folder);
  return tools::run_make({"coverage", "CASES=", fmt::format("ARGS=--results {}", raw_results)}, request.step.jobs,
                         request.folder);
}

/// A pass on other code than the model gives says nothing of that.
void withhold_passes_of_edited_code(const Generation& request, std::span<const GeneratedFile> files,
                                    std::span<test::Outcome> outcomes) {
  std::vector<std::string> edited;
  for (const GeneratedFile& file : files)
    if (file.path.has_extension() && !codegen::is_unedited(file, read_file(request.folder / file.path)))
      edited.push_back(file.path);
  for (test::Outcome& outcome : outcomes)
    if (!edited.empty() && outcome.result.verdict() == Verdict::Pass)
      outcome = {outcome.test, Result(suite_pass, outcome.test->name, Verdict::Skip,
                                      "it passed, but on code that has been edited: " + listed(edited))
                                   .about(outcome.test->title, outcome.test->where)};
}

void report_cases(const Generation& request, std::span<const GeneratedFile> files, const Finished& run) {
  const sys::System& system = request.program.system;
  Findings& findings = request.step.findings;
  std::vector<test::Outcome> outcomes = outcomes_in(request.folder / raw_results, request);
  withhold_passes_of_edited_code(request, files, outcomes);
  const std::vector<const sys::Case*> cases = test::chosen_cases(system, {});
  for (std::size_t i = outcomes.size(), first = i; i < cases.size(); ++i) {
    Result lost(suite_pass, cases[i]->name, Verdict::Error,
                fmt::format("it has no verdict, since {} {} first", suite_program, codegen::ending_of(run)));
    if (i == first) lost.set_output(codegen::last_lines(run.output));
    outcomes.push_back({cases[i], lost.about(cases[i]->title, cases[i]->where)});
  }
  if (cases.empty())
    findings.add({Severity::Warning, "nothing-to-check", {}, "the model has no test case, so nothing was run"});
  for (const test::Outcome& outcome : outcomes) {
    findings.add(outcome.result);
    if (outcome.ran()) findings.add_to_stat("steps", outcome.result.counts().at("steps"));
  }
  write_file(request.folder / "results.json",
             test::results_file(system, request.step.workspace.digest(), outcomes, "c"));
}

void report_coverage(const Generation& request, std::span<const GeneratedFile> files, const Finished& run) {
  const std::optional<std::vector<test::Measure>> measures =
      coverage_in(request.folder / "build/coverage", request.program, files);
  if (!measures) {
    request.step.findings.add(
        Result("gen", "coverage", Verdict::Error,
               "was not measured, since gcov gave no counts; set GCOV to the one for your compiler")
            .set_details(codegen::last_lines(run.output)));
    return;
  }
  std::vector<Coverage> coverage;
  std::ranges::transform(*measures, std::back_inserter(coverage), &test::Measure::summary);
  request.step.findings.set_coverage(std::move(coverage));
  write_file(request.folder / "coverage.json", test::coverage_file(*measures, request.step.workspace.digest()));
}

} // namespace

std::vector<GeneratedFile> CTests::generate(const Generation& request) const {
  return suite_files(request, test::chosen_cases(request.program.system, {}));
}

void CTests::try_out(const Generation& request, std::span<const GeneratedFile> files) const {
  const bool runs = request.run || request.coverage;
  if (!runs && !request.build) return;
  // They would vouch for code that is no longer there.
  if (runs)
    for (const char* stale : {raw_results, "results.json", "coverage.json", "build/coverage"})
      fs::remove_all(request.folder / stale);
  codegen::Report report = tools::report_on(request, files);
  const GeneratedFile& makefile = *std::ranges::find(files, "Makefile", &GeneratedFile::path);
  if (!tools::compile(request, {&makefile, 1}, report) || !runs) return;
  const Finished run = run_suite(request);
  if (!fs::exists(request.folder / raw_results))
    return request.step.findings.add(Result("gen", suite_program, Verdict::Error, "could not be built or started")
                                         .set_details(codegen::last_lines(run.output)));
  report_cases(request, files, run);
  if (request.coverage) report_coverage(request, files, run);
}

} // namespace archec::c
