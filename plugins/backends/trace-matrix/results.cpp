#include "results.hpp"

#include "results_files.hpp"
#include "testing/outcome.hpp"

#include <fmt/core.h>

namespace archec::trace_matrix {
namespace {

/// Nothing for a result that is of no case and no requirement, though it may have the id of one.
std::optional<Judge> judge_of(const Result& result) {
  const Verdict verdict = result.verdict();
  if (result.pass() == "test" || result.pass() == "c-tests") {
    if (result.id() == "coverage" && !result.counts().contains("steps")) return std::nullopt; // `--fail-under`
    return result.pass() == "test" ? Judge::Simulator : Judge::C;
  }
  if (result.pass() == "embassy-tests") return Judge::Rust;
  if (result.pass() == "replay") return Judge::Replay;
  // `--meaning` and `--conflicts` search no states, and neither pass nor fail a requirement.
  const bool is_proof = verdict == Verdict::Pass || verdict == Verdict::Fail || result.counts().contains("states");
  if (result.pass() != "verify" || !is_proof) return std::nullopt;
  return result.cut_sets() ? Judge::ProofUnderFaults : Judge::Proof;
}

/// As over a fleet's drives, one failure outweighs any number of passes.
auto weight_of(const Record& record) {
  static constexpr std::array order{Verdict::Skip, Verdict::NotCheckable, Verdict::Inconclusive,
                                    Verdict::Pass, Verdict::Error,        Verdict::Fail};
  return std::tuple(record.provenance != Provenance::OtherModel,
                    std::ranges::find(order, record.verdict) - order.begin(),
                    record.provenance == Provenance::ThisModel);
}

} // namespace

Results::Results(const Generation& request) {
  Step& step = request.step;
  for (const Setting& file : results_files(request)) add_file(file, step);
  // A `merge` step hands on replays of whichever model its files were of.
  const bool merged_another = !step.findings.model().empty() && step.findings.model() != step.workspace.digest();
  for (const Result& result : step.findings.results())
    add(result, merged_another && result.pass() == "replay" ? Provenance::OtherModel : Provenance::ThisModel);
}

const Record* Results::find(Judge judge, const std::string& id) const {
  const auto found = records_.find({judge, id});
  return found != records_.end() ? &found->second : nullptr;
}

bool Results::has_any(Judge judge) const {
  return std::ranges::any_of(records_, [&](const auto& record) { return record.first.first == judge; });
}

void Results::add_file(const Setting& named, Step& step) {
  ResultsFile file = read_results(named, step.sources);
  const auto doubt = [&](Severity severity, const char* code, const char* what, const char* mend) {
    // Its folder would make the matrix depend on where it is made.
    notes_.push_back(fmt::format("{} {}.", std::filesystem::path(named.text).filename().string(), what));
    step.findings.add(Diagnostic(severity, code, file.where, fmt::format("this file {}", what)).suggest(mend));
  };
  if (!file.has_cases && std::ranges::none_of(file.results, [](const Result& it) { return judge_of(it).has_value(); }))
    return doubt(Severity::Warning, "unused-results", "has no result of a case, a proof or a replay",
                 "give what `test`, `gen --target c-tests --run`, `verify` or `replay` prints");
  Provenance provenance = Provenance::ThisModel;
  if (file.model.empty()) {
    provenance = Provenance::Unknown;
    doubt(Severity::Hint, "unconfirmed-results", "does not say which model it is of, so its passes are marked",
          "run its command as an earlier step of the same pipeline");
  } else if (file.model != step.workspace.digest()) {
    provenance = Provenance::OtherModel;
    doubt(Severity::Warning, "outdated-results", "is of another version of the model, so its results are out of date",
          "make it again, with the same model files, `--define` and `--system`");
  }
  for (auto& [id, record] : file.cases) {
    record.provenance = provenance;
    add_case(file.cases_ran_in, id, std::move(record));
  }
  for (const Result& result : file.results) add(result, provenance);
}

void Results::add(const Result& result, Provenance provenance) {
  const std::optional<Judge> judge = judge_of(result);
  const Record record{result.verdict(), provenance, result.message()};
  if (judge == Judge::Simulator || judge == Judge::C || judge == Judge::Rust)
    add_case(*judge, result.id(), record);
  else if (judge)
    add_verdict(*judge, result.id(), record);
}

void Results::add_case(Judge judge, const std::string& id, Record record) {
  const auto [kept, is_first] = records_.try_emplace({judge, id}, record);
  if (is_first || record.provenance == Provenance::OtherModel) return;
  // A step's findings lack the monitors' verdicts, which the file that it wrote has.
  Record& earlier = kept->second;
  if (record.monitors.empty() && earlier.provenance == Provenance::ThisModel && earlier.verdict == record.verdict)
    record.monitors = std::move(earlier.monitors);
  earlier = std::move(record);
}

void Results::add_verdict(Judge judge, const std::string& id, Record record) {
  const auto [kept, is_first] = records_.try_emplace({judge, id}, record);
  if (weight_of(record) > weight_of(kept->second)) kept->second = std::move(record);
}

std::optional<Verdict> monitor_in(const Record& run, const std::string& requirement) {
  for (const Verdict verdict : {Verdict::Inconclusive, Verdict::NotCheckable, Verdict::Skip, Verdict::Error})
    if (run.message.find(test::unsettled_note(requirement, verdict)) != std::string::npos) return verdict;
  const auto found = run.monitors.find(requirement);
  return found != run.monitors.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace archec::trace_matrix
