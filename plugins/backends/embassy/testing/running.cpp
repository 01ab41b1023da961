#include "testing/running.hpp"

#include "testing/suite.hpp"
#include "testing/test_program.hpp"
#include "tools/compile.hpp"

#include "codegen/case_report.hpp"
#include "codegen/tools/toolchain.hpp"

namespace archec::embassy {
namespace {

/// What archec vouches for, in the whole workspace or only in what the cases are built from. Manifests count, since
/// one can put other code in a crate's place.

Texts edited_sources(const Generation& request, std::span<const GeneratedFile> files, bool only_of_cases) {
  std::vector<GeneratedFile> sources;
  std::ranges::copy_if(files, std::back_inserter(sources), [&](const GeneratedFile& file) {
    const std::filesystem::path top = *file.path.begin();
    const bool is_of_cases = top == "Cargo.toml" || top == "model" || top == "arche" || top == "arche-testing";
    return file.kind == GeneratedFile::Kind::Source && (is_of_cases || !only_of_cases);
  });
  return codegen::edited_files(request, sources);
}

void report_cases(const Generation& request, const tools::Executable& program, const Texts& edited) {
  const codegen::ScratchFolder scratch;
  const std::filesystem::path results = scratch.path() / "results.jsonl";
  const Finished run = run_cases(request, program, results);
  codegen::report_cases(request, harness, codegen::outcomes_in(results, request, harness), edited,
                        [&](const sys::Case& test) {
                          const bool has_crashed = run.status != 0 && run.status != tests_failed;
                          return codegen::Loss{has_crashed ? "the tests " + codegen::ending_of(run) + " first"
                                                           : "its test did not come to its end",
                                               last_words_on(test.name, run)};
                        });
}

} // namespace

void run_tests(const Generation& request, std::span<const GeneratedFile> files) {
  Findings& findings = request.step.findings;
  const tools::Cargo cargo(request);
  if (!cargo.is_installed())
    return findings.add(Result("gen", "build tests", Verdict::Error, "nothing was run, because " + cargo.lack()));
  codegen::Report report = tools::report_on(request, files);
  const tools::CargoRun build = cargo.run({"test", "--no-run", "--workspace"});
  if (!tools::Compilation(findings, report).conclude("tests", build)) return;
  if (const tools::Executable* cases = cases_in(build))
    report_cases(request, *cases, edited_sources(request, files, true));
  else
    findings.add(
        Result("gen", "cases", Verdict::Error, "were not run, because cargo built no tests of the crate `model`"));

  const Texts edited = edited_sources(request, files, false);
  std::vector<Result> others;
  for (const tools::Executable& program : build.executables)
    if (program.is_test) std::ranges::move(run_other_tests(request, program), std::back_inserter(others));
  // Cargo tells of programs as they are finished.
  std::ranges::stable_sort(others, {}, &Result::id);
  for (const Result& result : others)
    findings.add(result.verdict() == Verdict::Pass && !edited.empty() ? codegen::withheld(result, edited) : result);
}

} // namespace archec::embassy
