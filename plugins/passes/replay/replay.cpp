#include "base/words.hpp"
#include "extension/pass.hpp"
#include "run.hpp"

#include <fmt/core.h>

namespace archec::replay {
namespace {

Diagnostic nothing_matches(const sys::System& system, const Setting& log, std::uint64_t events, Sources& sources) {
  Diagnostic error(Severity::Error, "no-match", Location(sources.add(log.text)),
                   fmt::format("nothing in the logs matches the model: they hold {}", counted(events, "event")));
  const bool names_channels =
      std::ranges::any_of(system.buses, [](const sys::Bus& bus) { return !bus.channels.empty(); });
  if (system.routes.empty()) return error.suggest("for a CAN log, import a DBC file or give the messages routes");
  return error.suggest(fmt::format("compare the ids{} that `archec decode` shows with the model's routes",
                                   names_channels ? " and channels" : ""));
}

class Replay final : public Pass {
public:
  void run(Step& step) const override {
    const sys::System* system = step.workspace.system(step.findings);
    if (system == nullptr) {
      step.findings.add(Result("replay", "logs", Verdict::Skip, "were not judged, because the model has errors")
                            .set_count("triggers", 0)
                            .set_count("violations", 0));
      return;
    }
    Diagnostics diagnostics;
    Selection selection(step.options);
    const std::vector<Setting>& logs = step.options.all("logs");
    log::Stream stream(logs, log::Stream::Times::Needed, step.plugins, step.sources, diagnostics);
    Run run(*system, stream, selection, diagnostics);
    run.read_all();

    for (Diagnostic& warning : selection.idle_skips()) diagnostics.add(std::move(warning));
    if (run.matched() == 0) diagnostics.add(nothing_matches(*system, logs.front(), run.events(), step.sources));
    std::vector<Result> results = run.results();
    if (results.empty())
      diagnostics.warning("nothing-to-check", {},
                          "the model has no requirement, contract, period or range, so nothing was judged");
    for (const Diagnostic& diagnostic : diagnostics.all()) step.findings.add(diagnostic);
    for (Result& result : results) step.findings.add(std::move(result));
    step.findings.add_to_stat("events", run.events());
    step.findings.add_to_stat("matched", run.matched());
  }
};

} // namespace
} // namespace archec::replay

ARCHEC_PLUGIN(archec::replay::Replay)
