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

/// As testing/cues.c reads them.
std::string cues_text(const Rehearsal& rehearsal) {
  std::string text;
  for (const Rehearsal::FreeRun& run : rehearsal.runs) {
    text += fmt::format("{}\n{}\n{}", run.name, run.seed, run.choices.size());
    for (const std::int64_t choice : run.choices) text += fmt::format(" {}", choice);
    for (const Rehearsal::Turn& turn : run.turns)
      text += fmt::format("\n{} {:d} {}", turn.time, turn.after_instant, turn.cue ? std::to_string(*turn.cue) : "-1");
    text += '\n';
  }
  return text;
}

bool build(const Generation& request, Rehearsal& rehearsal) {
  for (const Diagnostic& found :
       codegen::update_folder(request.folder, suite_files(request, rehearsal.cases, &rehearsal)))
    rehearsal.trouble.push_back(found.message());
  if (!rehearsal.trouble.empty()) return false;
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
  write_file(traces / "cues.txt", cues_text(rehearsal));
  const Finished run = codegen::run_tool({fs::absolute(request.folder / suite_program), "--max-steps",
                                          std::to_string(rehearsal.most_steps), "--cues", "traces/cues.txt", "--traces",
                                          "traces", "--results", "traces/results.jsonl"},
                                         request.folder);
  std::size_t runs = 0;
  for (test::Outcome& outcome : outcomes_in(traces / "results.jsonl", request)) {
    const fs::path trace = outcome.ran() ? traces / fmt::format("{}.jsonl", ++runs) : fs::path();
    const std::string name = outcome.result.id();
    rehearsal.takes.emplace(name, Rehearsal::Take{std::move(outcome), trace});
  }
  // A sanitizer may find a fault after the last run too.
  const std::vector<std::string> said = codegen::lines_of(run.output);
  if (said.empty() || !said.back().starts_with("arche-tests: ") || run.status > 1)
    rehearsal.trouble = codegen::last_lines(fmt::format("{}{} {}", run.output, suite_program, codegen::ending_of(run)));
}

} // namespace archec::c
