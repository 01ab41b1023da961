#include "testing/outcome.hpp"

#include "testing/case_run.hpp"
#include "testing/prose.hpp"

#include "base/words.hpp"
#include "engine/precompiled.hpp"
#include "system/verification.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

constexpr std::size_t most_lines_printed = 1000;

class Printout {
public:
  void add(std::string line) {
    if (++count_ <= most_lines_printed) lines_.push_back(std::move(line));
  }
  std::vector<std::string> take() {
    if (count_ > lines_.size())
      lines_.push_back(fmt::format("and {}, which `--trace` keeps", counted(count_ - lines_.size(), "more line")));
    return std::move(lines_);
  }

private:
  std::vector<std::string> lines_;
  std::uint64_t count_ = 0;
};

/// What the case's verdict rests on comes first, and then what is only mentioned.
class Account {
public:
  void fails(Verdict verdict, const simulation::Failure& why) {
    reasons_.push_back(fmt::format("{}: {}", why.where.text(), why.message));
    if (!first_) first_ = {verdict, why};
  }
  void mentions(const std::string& note) { notes_.push_back("note: " + note); }
  /// It checked less than it seems to. `place` is for the note alone.
  void doubts(Location where, const std::string& place, const std::string& doubt) {
    mentions(place + doubt);
    doubts_.emplace_back(where, doubt);
  }
  std::string first_failure() const { return first_ ? first_->why.message : ""; }
  std::vector<Note> take_doubts() { return std::move(doubts_); }

  Result result_of(const sys::Case& test) const {
    std::string message;
    for (const auto* lines : {&reasons_, &notes_})
      for (const std::string& line : *lines) message += (message.empty() ? "" : "\n") + line;
    Result result(pass_name, test.name, first_ ? first_->verdict : Verdict::Pass, message);
    result.about(test.title, first_ ? first_->why.where : test.where);
    return first_ ? result.set_first(first_->why.at) : result;
  }

private:
  std::optional<Stop> first_;
  std::vector<std::string> reasons_;
  std::vector<std::string> notes_;
  std::vector<Note> doubts_;
};

std::map<std::size_t, Result> kept_of(std::vector<Result> checks, const sys::System& system, Verified verified,
                                      const Limits& limits) {
  std::map<std::size_t, Result> kept;
  for (std::size_t i = 0; i < checks.size(); ++i)
    if (limits.keeps_every_check || checks[i].verdict() == Verdict::Fail ||
        std::ranges::binary_search(verified, &system.checks[i]))
      kept.emplace_hint(kept.end(), i, std::move(checks[i]));
  return kept;
}

void add_checks(const sys::System& system, const sys::Case& test, const std::map<std::size_t, Result>& checks,
                bool finished, Account& account) {
  for (const auto& [i, check] : checks) {
    const bool is_verified = verifies(system, test, system.checks[i]);
    if (check.verdict() == Verdict::Fail && is_verified)
      account.fails(Verdict::Fail, {check.first().value_or(0), check.where(),
                                    fmt::format("it breaks {}, which it verifies: {}", check.id(), check.message())});
    else if (check.verdict() == Verdict::Fail)
      account.mentions(broken_note(check.id()) + check.message());
    else if (is_verified && finished && check.verdict() != Verdict::Pass && !system.checks[i].properties.empty())
      account.doubts(test.where, "", unsettled_note(check.id(), check.verdict()) + check.message());
  }
}

std::vector<const sys::Check*> verified_by(const sys::System& system, const sys::Case& test) {
  std::vector<const sys::Check*> verified;
  for (const sys::Check& check : system.checks)
    if (verifies(system, test, check)) verified.push_back(&check);
  return verified;
}

void add_doubts(const sys::System& system, const sys::Case& test, Verified verified, const CaseRun& lines,
                Account& account) {
  for (const Note& doubt : lines.doubts()) account.doubts(doubt.where(), doubt.where().text() + ": ", doubt.message());
  for (const sys::Check* check : verified)
    if (const std::string slip = check->skipped.empty() ? slip_in_text(system, *check) : ""; !slip.empty())
      account.doubts(check->where, "", fmt::format("it verifies {}, {}", check->id, slip));
  for (const sys::Check* check : verified)
    if (const std::optional<Mixup> mixup = lines.mixups().latest_in(*check))
      account.doubts(check->where, "", fmt::format("it verifies {}, but {}", check->id, mixup->doubt()));
  if (std::ranges::all_of(verified, [](const sys::Check* check) { return check->properties.empty(); }) &&
      std::ranges::all_of(test.steps, [](const sys::CaseStep& step) { return step.expectations.empty(); }))
    account.doubts(test.where, "",
                   fmt::format("it expects nothing, and verifies no requirement{}",
                               test.verifies.empty() ? "" : " that has a formula"));
}

std::vector<Diagnostic> overflows_of(const sys::Case& test, const simulation::Simulation& run) {
  std::vector<Diagnostic> warnings;
  for (const auto& [queue, overflow] : run.overflows())
    warnings
        .emplace_back(Severity::Warning, "queue-overflow", overflow.first.where,
                      fmt::format("in {}, {}; it lost {} in all", test.name, overflow.first.message, overflow.lost))
        .suggest(queue->kind == engine::Slot::Kind::Link ? "give the link a longer `queue`, or call it `lossy`" : "");
  return warnings;
}

} // namespace

std::string broken_note(const std::string& check) { return "it breaks " + check + ": "; }

std::string unsettled_note(const std::string& requirement, Verdict monitor) {
  return fmt::format("it verifies {}, which is {} here: ", requirement, name_of(monitor));
}

Outcome run_case(const engine::Precompiled& system, const sys::Case& test, const lower::Script& script,
                 const Limits& limits, const std::optional<Setting>& trace) {
  const prog::Program& program = system.program();
  const engine::Image image = system.in(script.rig);
  const std::unique_ptr<trace::Writer> writer = trace ? trace::open(program.system, *trace, {test.name}) : nullptr;
  Printout printout;
  simulation::Simulation run(
      image, {.trace = writer.get(), .print = [&](std::string line) { printout.add(std::move(line)); }});
  const std::vector<const sys::Check*> verified = verified_by(program.system, test);
  CaseRun lines(test, verified, script, run, limits.most_steps);

  Account account;
  const std::optional<Stop> stop = lines.run();
  if (stop) account.fails(stop->verdict, stop->why);
  std::map<std::size_t, Result> checks = kept_of(run.conclude(pass_name), program.system, verified, limits);
  add_checks(program.system, test, checks, !stop, account);
  if (!stop) add_doubts(program.system, test, verified, lines, account);

  Outcome outcome{&test,
                  account.result_of(test),
                  std::move(checks),
                  overflows_of(test, run),
                  account.take_doubts(),
                  lines.judged_anything()};
  outcome.failure = account.first_failure();
  outcome.result.set_count("steps", run.moves()).set_output(printout.take());
  if (limits.counts_coverage) outcome.hits = hits_of(run.engine());
  std::ranges::move(run.finish_trace(), std::back_inserter(outcome.diagnostics));
  return outcome;
}

Outcome not_run(const sys::Case& test, Verdict verdict, std::string reason) {
  return {&test, Result(pass_name, test.name, verdict, std::move(reason)).about(test.title, test.where)};
}

} // namespace archec::test
