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

/// Cargo compiles a file again whenever it is new, and the runtime takes far longer than a model. So its files are made
/// old, and built in a profile that no manifest has. Nothing edited is ever built in that, and a crate's version has
/// the digest of its text, so whatever cargo has kept of the runtime there is right.
tools::CargoRun build_cases(const tools::Cargo& cargo, std::span<const GeneratedFile> files) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::years(10);
  for (const GeneratedFile& file : files)
    if (*file.path.begin() == "arche" || *file.path.begin() == "arche-testing")
      fs::last_write_time(cargo.folder() / file.path, long_ago);
  Texts words{"test", "--no-run", "--package=model", "--lib", "--profile=difftest"};
  for (const char* setting : {R"(inherits="dev")", "debug=false", "incremental=false"})
    words.push_back(fmt::format("--config=profile.difftest.{}", setting));
  return cargo.run(std::move(words));
}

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
  // Each model has its own, and they would pile up in a shared target folder.
  fs::remove(program.file);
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
  const tools::CargoRun build = build_cases(cargo, files);
  if (const tools::Executable* program = cases_in(build); program != nullptr && build.has_succeeded())
    make_runs_of(*program, request, rehearsal);
  else
    rehearsal.trouble = trouble_in(build);
}

} // namespace archec::embassy
