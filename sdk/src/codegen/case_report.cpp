#include "codegen/case_report.hpp"

#include "base/output_file.hpp"
#include "base/whole_file.hpp"
#include "base/words.hpp"
#include "codegen/folder.hpp"
#include "testing/results_file.hpp"
#include "testing/selection.hpp"

namespace archec::codegen {

std::vector<std::string> edited_files(const Generation& request, std::span<const GeneratedFile> files) {
  std::vector<std::string> edited;
  for (const GeneratedFile& file : files)
    if (file.path.has_extension() && !is_unedited(file, read_own_file(request.folder / file.path)))
      edited.push_back(file.path);
  return edited;
}

Result withheld(const Result& pass, const std::vector<std::string>& edited) {
  return Result(pass.pass(), pass.id(), Verdict::Skip, "it passed, but on code that has been edited: " + listed(edited))
      .about(pass.title(), pass.where());
}

void report_cases(const Generation& request, const Harness& harness, std::vector<test::Outcome> outcomes,
                  const std::vector<std::string>& edited, const std::function<Loss(const sys::Case&)>& loss_of) {
  const sys::System& system = request.program.system;
  Findings& findings = request.step.findings;
  const auto outcome_of = [&](const sys::Case* test) -> test::Outcome {
    if (const auto found = std::ranges::find(outcomes, test, &test::Outcome::test); found != outcomes.end()) {
      if (edited.empty() || found->result.verdict() != Verdict::Pass) return std::move(*found);
      return {test, withheld(found->result, edited)};
    }
    Loss loss = loss_of(*test);
    return {test, Result(harness.pass, test->name, Verdict::Error, "it has no verdict, since " + loss.since)
                      .set_output(std::move(loss.output))
                      .about(test->title, test->where)};
  };
  std::vector<test::Outcome> all;
  for (const sys::Case* test : test::chosen_cases(system, {})) all.push_back(outcome_of(test));
  if (all.empty())
    findings.add({Severity::Warning, "nothing-to-check", {}, "the model has no test case, so nothing was run"});
  for (const test::Outcome& outcome : all) {
    findings.add(outcome.result);
    if (outcome.ran()) findings.add_to_stat("steps", outcome.result.counts().at("steps"));
  }
  write_file(request.folder / results_name, test::results_file(system, request.step.workspace, all, harness.target));
}

} // namespace archec::codegen
