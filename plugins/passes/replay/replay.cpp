#include "extension/pass.hpp"
#include "run.hpp"

namespace archec::replay {
namespace {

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
    const log::Formats formats(step.plugins);
    log::Stream stream(log::find_recordings(step.options.all("logs"), step.options.all("offset"), step.sources),
                       formats);
    Run run(*system, stream, selection, diagnostics);
    run.read_all();

    for (Diagnostic& warning : selection.idle_skips()) diagnostics.add(std::move(warning));
    Counts stats;
    stream.report(diagnostics, stats);
    if (run.matched() == 0) diagnostics.error("no-match", {}, "nothing in the logs matches the model");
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
