// `difftest`'s runs, made by the modules in the harness.
#include "targets.hpp"

#include "testing/suite.hpp"
#include "tools/make.hpp"

#include "base/output_file.hpp"
#include "codegen/folder.hpp"

#include <fmt/core.h>

namespace archec::c {
namespace {

namespace fs = std::filesystem;
using codegen::Rehearsal;

bool build(const Generation& request, Rehearsal& rehearsal) {
  for (const Diagnostic& found :
       codegen::update_folder(request.folder, suite_files(request, rehearsal.cases, &rehearsal)))
    rehearsal.trouble.push_back(found.message());
  if (!rehearsal.trouble.empty()) return false;
  tools::remove_products(request.folder, suite_program);
  const Finished made =
      tools::run_make({rehearsal.sanitizes ? "SANITIZE=1" : "SANITIZE="}, request.step.jobs, request.folder);
  if (made.status != 0) rehearsal.trouble = codegen::last_lines(made.output + "`make` " + codegen::ending_of(made));
  return made.status == 0;
}

} // namespace

void C::rehearse(const Generation& request, Rehearsal& rehearsal) const {
  const fs::path traces = request.folder / "traces";
  fs::remove_all(traces);
  if (!build(request, rehearsal)) return;
  write_file(traces / "cues.txt", rehearsal.cues_text());
  const Finished run = codegen::run_built({fs::absolute(request.folder / suite_program), "--max-steps",
                                           std::to_string(rehearsal.most_steps), "--cues", "traces/cues.txt",
                                           "--traces", "traces", "--results", "traces/results.jsonl"},
                                          request.folder);
  rehearsal.add_takes(codegen::outcomes_in(traces / "results.jsonl", request, harness), traces);
  // A sanitizer may find a fault after the last run too.
  const std::vector<std::string> said = codegen::lines_of(run.output);
  if (said.empty() || !said.back().starts_with("arche-tests: ") || run.status > 1)
    rehearsal.trouble = codegen::last_lines(fmt::format("{}{} {}", run.output, suite_program, codegen::ending_of(run)));
}

} // namespace archec::c
