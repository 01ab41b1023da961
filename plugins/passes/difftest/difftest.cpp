#include "comparison.hpp"
#include "free_run.hpp"

#include "base/words.hpp"
#include "engine/precompiled.hpp"
#include "extension/backend.hpp"
#include "extension/guarded.hpp"
#include "lower/lower.hpp"
#include "lower/refusal.hpp"
#include "simulation/incomplete.hpp"
#include "testing/selection.hpp"

#include <fmt/core.h>

namespace archec::difftest {
namespace {

namespace fs = std::filesystem;
using Take = codegen::Rehearsal::Take;

class Trial {
public:
  Trial(const sys::System& system, Step& step)
      : step_(step), target_(backend_named(*step.options.last("target"), step.plugins)), program_(lower::lower(system)),
        folder_((step.options.last("output") != nullptr ? fs::path(step.options.text("output")) : step.output) /
                ".archec" / pass_name),
        rehearsal_{.cases = test::chosen_cases(system, {}),
                   .most_steps = step.options.count("max-steps", 1),
                   .sanitizes = step.options.flag("sanitize")} {}

  void run() {
    fs::remove_all(folder_ / "simulator");
    for (const sys::Case* test : rehearsal_.cases) simulated_.push_back(simulate(*test));
    const std::unique_ptr<lower::Environment> environment = lower::environment_of(*program_, &step_.plugins);
    FreeRuns runs(*program_, *environment, rehearsal_);
    const auto first = static_cast<std::uint64_t>(std::stoll(step_.options.text("seed")));
    for (std::uint64_t i = 0; i < step_.options.count("runs", 0); ++i) {
      const fs::path trace = next_trace();
      simulated_.push_back(
          {runs.draw(static_cast<std::int64_t>(first + i), step_.options.count("stimuli", 0), trace), trace});
    }
    const auto& backend = step_.plugins.load<Backend>(target_);
    guarded(target_, [&] {
      backend.rehearse({.step = step_, .program = *program_, .folder = folder_ / target_.name}, rehearsal_);
    });
    report();
  }

private:
  fs::path next_trace() { return folder_ / "simulator" / fmt::format("{}.jsonl", ++traces_); }

  Take simulate(const sys::Case& test) {
    if (!test.skipped.empty()) return {test::not_run(test, Verdict::Skip, test.skipped)};
    try {
      const std::unique_ptr<lower::Script> script = lower::script_of(*program_, test, step_.plugins);
      const fs::path trace = next_trace();
      test::Outcome outcome = test::run_case(engine::Precompiled(*program_), test, *script,
                                             {.most_steps = rehearsal_.most_steps, .keeps_every_check = true},
                                             Setting{.text = trace.string()});
      outcome.result = simulation::unless_incomplete(program_->system, std::move(outcome.result));
      return {std::move(outcome), trace};
    } catch (const lower::Refusal& refusal) {
      step_.findings.add(refusal.diagnostic());
      return {test::not_run(test, Verdict::Skip, refusal.what())};
    }
  }

  void report() {
    Findings& findings = step_.findings;
    if (simulated_.empty())
      findings.add(
          {Severity::Warning, "nothing-to-check", {}, "there is no case and no other run, so nothing was compared"});
    if (!rehearsal_.trouble.empty())
      findings.add(Result(pass_name, target_.name, Verdict::Error, "could not be built, or did not run to its end")
                       .set_details(rehearsal_.trouble));
    for (const Take& simulated : simulated_) {
      const Result& own = simulated.outcome.result;
      const auto take = rehearsal_.takes.find(own.id());
      Result result = take != rehearsal_.takes.end()
                          ? compare(simulated, take->second, target_.name)
                          : Result(pass_name, own.id(), Verdict::Error, target_.name + " did not finish it");
      if (result.counts().contains("steps")) findings.add_to_stat("steps", result.counts().at("steps"));
      findings.add(result.about(own.title(), own.where()));
    }
  }

  Step& step_;
  const Listing& target_;
  std::unique_ptr<prog::Program> program_; ///< Its own, since both sides add to it.
  fs::path folder_;
  codegen::Rehearsal rehearsal_;
  std::vector<Take> simulated_;
  std::size_t traces_ = 0;
};

class Difftest final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override {
    options.count("runs", 0);
    options.count("stimuli", 0);
    options.count("max-steps", 1);
    const Setting& target = *options.last("target");
    if (plugins.load<Backend>(backend_named(target, plugins)).can_rehearse()) return;
    std::vector<std::string> able;
    for (const Listing* other : plugins.list(Backend::kind))
      if (plugins.load<Backend>(*other).can_rehearse()) able.push_back("`" + other->name + "`");
    throw Unusable("bad-value", target.where,
                   fmt::format("the target `{}` has no code for `difftest` to run", target.text),
                   able.empty() ? "" : "give " + listed(able, "or"));
  }

  void load_needs(Step& step) const override {
    prog::Program* program = step.workspace.program(step.findings);
    if (program == nullptr) return;
    for (const sys::Case* test : test::chosen_cases(program->system, {}))
      if (test->skipped.empty()) lower::script_of(*program, *test, step.plugins);
    lower::environment_of(*program, &step.plugins);
  }

  void run(Step& step) const override {
    const sys::System* system = step.workspace.system(step.findings);
    try {
      if (system != nullptr && system->parts.empty())
        throw lower::Refusal({}, "the model has no part to run", "declare a `system` with parts");
      if (system != nullptr) return Trial(*system, step).run();
    } catch (const lower::Refusal& refusal) {
      step.findings.add(refusal.diagnostic());
    }
    step.findings.add(Result(pass_name, "runs", Verdict::Skip, "did not start, because the model has errors"));
  }
};

} // namespace
} // namespace archec::difftest

ARCHEC_PLUGIN(archec::difftest::Difftest)
