#include "levels.hpp"

#include "base/diagnostics.hpp"
#include "base/warning_codes.hpp"
#include "base/words.hpp"
#include "extension/guarded.hpp"
#include "extension/pass.hpp"
#include "handles/opened_system.hpp"
#include "model/model.hpp"

#include <archec/rule.hpp>

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace archec::check {
namespace {

/// What one rule finds.
class RuleFindings final : public Lint {
public:
  explicit RuleFindings(std::string code) : code_(std::move(code)) {}
  std::deque<Diagnostic>& all() { return found_; }

private:
  Diagnostic& add(Severity severity, Location where, std::string message) override {
    return found_.emplace_back(severity, code_, where, std::move(message));
  }

  std::string code_;
  std::deque<Diagnostic> found_;
};

class Checker {
public:
  explicit Checker(Step& step) : step_(step), levels_(step.options, step.plugins) {}

  void run() {
    add_reading_diagnostics();
    check_allow_comments();
    const std::vector<const sys::System*> systems = step_.workspace.every_system();
    if (systems.empty())
      step_.findings.add(Result("check", "rules", Verdict::Skip, "did not run, because the model has errors"));
    else
      run_rules(systems);
    put_in_order(found_);
    for (Diagnostic& diagnostic : found_) step_.findings.add(std::move(diagnostic));
    if (failure_) std::rethrow_exception(failure_);
  }

private:
  void add(Diagnostic found) {
    if (levels_.is_off(found.code()) || step_.workspace.allows(found.code(), found.where())) return;
    found.set_severity(levels_.severity_of(found));
    found_.push_back(std::move(found));
  }

  /// What an earlier step has reported comes again only if it is an error here, since that fails this step.
  void add_reading_diagnostics() {
    step_.workspace.take_diagnostics();
    std::set<std::pair<std::string, std::string>> reported;
    for (const Diagnostic& earlier : step_.findings.diagnostics())
      reported.emplace(earlier.where().text(), earlier.code());
    for (Diagnostic& found : step_.workspace.diagnostics()) {
      if (found.severity() == Severity::Error)
        found_.push_back(std::move(found));
      else if (levels_.severity_of(found) == Severity::Error ||
               !reported.contains({found.where().text(), found.code()}))
        add(std::move(found));
    }
  }

  void check_allow_comments() {
    const std::vector<std::string> codes = known_codes(step_.plugins);
    for (const model::File& file : step_.workspace.model().files)
      for (const model::Allowance& allowance : file.allowances)
        if (std::ranges::count(codes, allowance.code.text) == 0)
          add(Diagnostic(Severity::Warning, warning_code::bad_allow_comment, allowance.code.where,
                         fmt::format("there is no rule or warning `{}` to allow", allowance.code.text))
                  .suggest(did_you_mean(allowance.code.text, codes)));
  }

  void run_rules(const std::vector<const sys::System*>& systems) {
    const std::vector<const Listing*> rules = step_.plugins.list(Rule::kind);
    if (rules.empty())
      add(Diagnostic(Severity::Warning, "no-rules", {}, "no rule is available, so the model was only read")
              .suggest(
                  "`archec plugins` lists the rules that archec finds; a pipeline's `plugins.only` must name some"));
    for (const sys::System* system : systems) {
      const sys::OpenedSystem opened(*system, step_.plugins);
      for (const Listing* rule : rules)
        if (!levels_.is_off(rule->name)) run_rule(*rule, opened.handle());
    }
  }

  void run_rule(const Listing& listing, const System& system) {
    const Rule& rule = step_.plugins.load<Rule>(listing);
    step_.findings.summarise(listing.name, listing.summary);
    RuleFindings lint(listing.name);
    try {
      guarded(listing, [&] { rule.check(system, lint); });
    } catch (const Unusable&) {
      if (!failure_) failure_ = std::current_exception(); // The other rules still have something to say.
    }
    for (Diagnostic& found : lint.all()) add(std::move(found));
  }

  Step& step_;
  Levels levels_;
  std::vector<Diagnostic> found_;
  std::exception_ptr failure_;
};

class CheckPass final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override { const Levels levels(options, plugins); }

  /// Only running the rules tells which faults they ask about.
  void load_needs(Step& step) const override {
    if (step.workspace.systems(step.findings).empty()) return;
    Findings unseen;
    Step trial{step.options, step.workspace, step.plugins, step.sources, unseen, step.output};
    Checker(trial).run();
  }

  void run(Step& step) const override { Checker(step).run(); }
};

} // namespace
} // namespace archec::check

ARCHEC_PLUGIN(archec::check::CheckPass)
