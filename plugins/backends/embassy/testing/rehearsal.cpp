// `difftest`'s runs, made by the components in the harness.
#include "testing/running.hpp"

#include "testing/suite.hpp"
#include "testing/test_program.hpp"

#include "base/output_file.hpp"
#include "codegen/folder.hpp"
#include "codegen/tools/toolchain.hpp"

namespace archec::embassy {
namespace {

namespace fs = std::filesystem;

Texts trouble_in(const tools::CargoRun& build) {
  std::string text;
  for (const codegen::Finding& found : build.all_findings())
    if (found.severity == Severity::Error)
      text += fmt::format("{}:{}: {}\n", found.file.string(), found.line, found.message);
  return codegen::last_lines(text + build.ending.output + "`cargo` " + codegen::ending_of(build.ending));
}

void make_runs_of(const tools::Executable& program, const Generation& request, codegen::Rehearsal& rehearsal) {
  const fs::path traces = request.folder / "traces";
  write_file(traces / "cues.txt", rehearsal.cues_text());
  const Finished run = run_cases(request, program, traces / "results.jsonl",
                                 {fmt::format("ARCHE_MAX_STEPS={}", rehearsal.most_steps),
                                  "ARCHE_TRACES=" + fs::absolute(traces).string(),
                                  "ARCHE_CUES=" + fs::absolute(traces / "cues.txt").string()});
  rehearsal.add_takes(codegen::outcomes_in(traces / "results.jsonl", request, harness), traces);
  Texts names;
  for (const sys::Case* test : rehearsal.cases) names.push_back(test->name);
  for (const codegen::Rehearsal::FreeRun& free : rehearsal.runs) names.push_back(free.name);
  const auto lost =
      std::ranges::find_if(names, [&](const std::string& name) { return !rehearsal.takes.contains(name); });
  if (lost == names.end() && (run.status == 0 || run.status == tests_failed)) return;
  rehearsal.trouble = last_words_on(lost != names.end() ? *lost : "", run);
  rehearsal.trouble.push_back("the tests " + codegen::ending_of(run));
}

} // namespace

void make_runs(const Generation& request, std::span<const GeneratedFile> files, codegen::Rehearsal& rehearsal) {
  fs::remove_all(request.folder / "traces");
  for (const Diagnostic& found : codegen::update_folder(request.folder, files))
    rehearsal.trouble.push_back(found.message());
  if (!rehearsal.trouble.empty()) return;
  const tools::Cargo cargo(request);
  if (!cargo.is_installed()) return rehearsal.trouble.push_back(cargo.lack());
  const tools::CargoRun build = cargo.run({"test", "--no-run", "--package=model", "--lib"});
  if (const tools::Executable* program = cases_in(build); program != nullptr && build.has_succeeded())
    make_runs_of(*program, request, rehearsal);
  else
    rehearsal.trouble = trouble_in(build);
}

} // namespace archec::embassy
