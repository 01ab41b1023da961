#include "each.hpp"
#include "log/needs.hpp"
#include "plots/plots.hpp"
#include "run.hpp"
#include "scenario/scenario.hpp"

#include "extension/pass.hpp"

#include <iostream>

namespace archec::replay {
namespace {

/// What is wrong with the choice of checks, whatever the logs hold. Throws Unusable.
void review_checks(const sys::System& system, const log::Formats& formats, judge::Selection selection,
                   Findings& findings) {
  Diagnostics unused;
  log::Stream no_logs({}, formats);
  const Run run(system, no_logs, selection, unused);
  for (Diagnostic& warning : selection.idle_skips()) findings.add(std::move(warning));
  if (!run.has_checks())
    findings.add({Severity::Warning,
                  "nothing-to-check",
                  {},
                  "the model has no requirement, contract, period or range, so nothing was judged"});
}

void judge_together(const Fleet& logs, Step& step) {
  Diagnostics diagnostics;
  judge::Selection selection = logs.selection;
  log::Stream stream(logs.drives, logs.formats);
  const auto scenario = Scenario::is_asked_for(step.options) ? std::make_unique<Scenario>(logs.system, step) : nullptr;
  Run run(logs.system, stream, selection, diagnostics, scenario.get());

  const bool is_live = std::ranges::any_of(step.options.all("logs"), log::is_live);
  const log::InterruptEndsLogs interrupt(step.options.all("logs"));
  Announcer announcer(step.terminal != nullptr ? *step.terminal : std::cerr);
  log::Progress progress(logs.drives);
  run.read_all(step.jobs > 1, {.progress = &progress, .announcer = is_live ? &announcer : nullptr});

  Counts stats;
  std::vector<Result> results = run.conclude(stats);
  for (const Diagnostic& diagnostic : diagnostics.all()) step.findings.add(logs.weigh(diagnostic));
  if (step.findings.wants_figures()) {
    const std::array drive{Failures{logs.drives, run.end(), results, exhibits_of(run, results)}};
    add_plots(logs, drive, step.jobs, step.findings);
  }
  for (Result& result : results) step.findings.add(std::move(result));
  for (const Result& mishap : run.mishaps()) step.findings.add(mishap);
  for (const auto& [name, count] : stats) step.findings.add_to_stat(name, count);
  if (scenario) scenario->finish(run.end(), run.records_lost());
}

class Replay final : public Pass {
public:
  void validate(const Options& options, Catalogue& /*plugins*/) const override { Scenario::validate(options); }

  void load_needs(Step& step) const override { log::load_decoders(step); }

  void run(Step& step) const override {
    const sys::System* system = step.workspace.system(step.findings);
    if (system == nullptr) {
      step.findings.add(Result("replay", "logs", Verdict::Skip, "were not judged, because the model has errors")
                            .set_count("triggers", 0)
                            .set_count("violations", 0));
      return;
    }
    const std::vector<log::Recording> recordings =
        log::find_recordings(step.options.all("logs"), step.options.all("offset"), step.sources);
    const log::Formats formats(step.plugins);
    const judge::Selection selection(step.options);
    review_checks(*system, formats, selection, step.findings);
    const Fleet fleet{*system, formats, selection, recordings, step.options.text("deny") == "warning"};
    if (step.options.flag("each")) {
      step.findings.add_model(step.workspace.digest());
      judge_each(fleet, step.jobs, step.findings);
    } else {
      judge_together(fleet, step);
    }
  }
};

} // namespace
} // namespace archec::replay

ARCHEC_PLUGIN(archec::replay::Replay)
