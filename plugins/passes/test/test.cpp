#include "base/output_file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/precompiled.hpp"
#include "extension/pass.hpp"
#include "figures/drawing.hpp"
#include "lower/refusal.hpp"
#include "simulation/incomplete.hpp"
#include "system/verification.hpp"
#include "testing/pictures.hpp"
#include "testing/results_file.hpp"
#include "testing/selection.hpp"
#include "trace/writer.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* results_name = "test-results.json";
constexpr const char* coverage_name = "coverage.json";
constexpr const char* lcov_name = "lcov.info";

/// The percentage that `fail-under` gives, if any. Throws Unusable.
std::optional<double> least_coverage(const Options& options) {
  const Setting* given = options.last("fail-under");
  if (given == nullptr) return std::nullopt;
  double percent = 0;
  const std::string_view number =
      std::string_view(given->text).substr(0, given->text.size() - (given->text.ends_with('%') ? 1 : 0));
  if (read_all(number, percent) != std::errc() || !(percent >= 0 && percent <= 100))
    throw Unusable("bad-value", given->where,
                   fmt::format("`fail-under` takes a percentage from 0 to 100, not `{}`", given->text));
  return percent;
}

std::uint64_t most_steps(const Options& options) { return options.count("max-steps", 1); }

fs::path folder_of(const Step& step) {
  const Setting* given = step.options.last("output");
  return (given != nullptr ? fs::path(given->text) : step.output) / ".archec";
}

Result gate(std::span<const Coverage> coverage, double least, bool any_case_ran) {
  if (!any_case_ran && least > 0) return {pass_name, "coverage", Verdict::Fail, "no case ran"};
  constexpr double rounding = 1e-9; // A double has no 8.8.
  std::vector<std::string> under;
  for (const Coverage& each : coverage)
    if (100 * static_cast<double>(each.covered()) < (least - rounding) * static_cast<double>(each.total()))
      under.push_back(fmt::format("{} ({}%)", each.of(), each.percent()));
  if (under.empty()) return {pass_name, "coverage", Verdict::Pass, fmt::format("each kind is at {}% or more", least)};
  return {pass_name, "coverage", Verdict::Fail, fmt::format("under {}%: {}", least, listed(under))};
}

class Tests {
public:
  Tests(prog::Program& program, Step& step)
      : program_(program), step_(step), cases_(chosen_cases(program.system, step.options.all("cases"))),
        limits_{most_steps(step.options), step.options.flag("coverage") || least_coverage(step.options)} {}

  void run() {
    if (cases_.empty())
      add({Severity::Warning, "nothing-to-check", {}, "the model has no test case, so nothing was run"});
    // Lowering adds to the Program and loads plugins, so it comes before the threads.
    for (const sys::Case* test : cases_) prepare(*test);
    const engine::Precompiled compiled(program_, limits_.counts_coverage);
    for_each_in_parallel(cases_.size(), step_.jobs, [&](std::size_t i) { run_one(compiled, i); });
    for (Outcome& outcome : outcomes_) {
      outcome.result = simulation::unless_incomplete(program_.system, std::move(outcome.result));
      report(outcome);
    }
    write_file(folder_of(step_) / results_name, results_file(program_.system, step_.workspace, outcomes_));
    if (limits_.counts_coverage) report_coverage();
  }

private:
  void run_one(const engine::Precompiled& compiled, std::size_t number) {
    if (!scripts_[number]) return;
    Outcome& outcome = outcomes_[number];
    try {
      outcome = run_case(compiled, *cases_[number], *scripts_[number], limits_, traces_[number]);
      if (step_.findings.wants_figures() && outcome.result.first())
        outcome.result.set_figures({drawing_of(chart_of(compiled, *scripts_[number], limits_, outcome))});
    } catch (const lower::Refusal& refusal) {
      outcome = refused(*cases_[number], refusal);
    }
    // At once, since each case has a count for much of the system.
    const std::scoped_lock alone(counting_);
    hits_.add(std::exchange(outcome.hits, {}));
  }

  static Outcome refused(const sys::Case& test, const lower::Refusal& refusal) {
    const Diagnostic& why = refusal.diagnostic();
    Outcome outcome = not_run(test, Verdict::Error, fmt::format("{}: {}", why.where().text(), why.message()));
    outcome.diagnostics.push_back(why);
    return outcome;
  }

  void prepare(const sys::Case& test) {
    traces_.push_back(trace_of(test));
    outcomes_.push_back(not_run(test, Verdict::Skip, test.skipped));
    scripts_.emplace_back();
    try {
      if (test.skipped.empty()) scripts_.back() = lower::script_of(program_, test, step_.plugins);
    } catch (const lower::Refusal& refusal) {
      outcomes_.back() = refused(test, refusal);
    }
  }

  /// Each case starts at time 0, so each has a file of its own.
  std::optional<Setting> trace_of(const sys::Case& test) {
    const Setting* given = step_.options.last("trace");
    if (given == nullptr) return std::nullopt;
    Setting file = *given;
    if (cases_.size() > 1) {
      std::string id = test.name;
      std::ranges::replace(id, '/', '.');
      const fs::path path = given->text;
      file.text = (path.parent_path() / fmt::format("{}.{}{}", path.stem().string(), id,
                                                    path.has_extension() ? path.extension().string() : ".jsonl"))
                      .string();
      if (!trace_names_.insert(file.text).second)
        throw Unusable("bad-option", given->where, fmt::format("two cases would write {}", file.text),
                       "trace one at a time");
      if (trace_names_.size() == 1)
        add({Severity::Hint, "several-traces", given->where,
             fmt::format("each case has a trace of its own, such as {}", file.text)});
    }
    trace::check_destination(file, step_.sources);
    return file;
  }

  void report(const Outcome& outcome) {
    for (const Diagnostic& diagnostic : outcome.diagnostics) add(diagnostic);
    if (step_.options.text("deny") == "warning")
      for (const Note& doubt : outcome.doubts)
        add({Severity::Error, "doubtful-case", doubt.where(),
             fmt::format("in {}, {}", outcome.test->name, doubt.message())});
    step_.findings.add(outcome.result);
    if (outcome.ran()) step_.findings.add_to_stat("steps", outcome.result.counts().at("steps"));
  }

  /// Once, though many cases may meet it.
  void add(Diagnostic found) {
    if (found.severity() == Severity::Warning && step_.options.text("deny") == "warning")
      found.set_severity(Severity::Error);
    if (told_.emplace(found.where().text(), found.message()).second) step_.findings.add(std::move(found));
  }

  void report_coverage() {
    for (const Outcome& outcome : outcomes_)
      for (const auto& [number, monitor] : outcome.checks)
        if (const sys::Check& check = program_.system.checks[number]; verifies(program_.system, *outcome.test, check))
          ++hits_.cases[check.id];
    const std::vector<Measure> measures = measure(program_, hits_);
    test::report_coverage(program_, measures, step_.findings);
    if (const std::optional<double> least = least_coverage(step_.options))
      step_.findings.add(gate(step_.findings.coverage(), *least, std::ranges::any_of(outcomes_, &Outcome::ran)));
    write_file(folder_of(step_) / coverage_name, coverage_file(measures, step_.workspace));
    write_file(folder_of(step_) / lcov_name, lcov_file(measures, step_.workspace));
  }

  prog::Program& program_;
  Step& step_;
  std::vector<const sys::Case*> cases_;
  Limits limits_;
  std::vector<std::unique_ptr<lower::Script>> scripts_; ///< These three have an item for each case.
  std::vector<std::optional<Setting>> traces_;
  std::vector<Outcome> outcomes_;
  Hits hits_;
  std::mutex counting_;
  std::set<std::string> trace_names_;
  std::set<std::pair<std::string, std::string>> told_;
};

class Test final : public Pass {
public:
  void validate(const Options& options, Catalogue& /*plugins*/) const override {
    least_coverage(options);
    most_steps(options);
  }

  void load_needs(Step& step) const override {
    if (prog::Program* program = step.workspace.program(step.findings))
      for (const sys::Case* test : chosen_cases(program->system, step.options.all("cases")))
        if (test->skipped.empty()) lower::script_of(*program, *test, step.plugins);
  }

  void run(Step& step) const override {
    if (prog::Program* program = step.workspace.program(step.findings)) return Tests(*program, step).run();
    step.findings.add(Result(pass_name, "cases", Verdict::Skip, "did not run, because the model has errors"));
    // They would vouch for a model that is no longer there.
    std::error_code ignored;
    for (const char* name : {results_name, coverage_name, lcov_name}) fs::remove(folder_of(step) / name, ignored);
  }
};

} // namespace
} // namespace archec::test

ARCHEC_PLUGIN(archec::test::Test)
