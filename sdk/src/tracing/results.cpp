#include "tracing/results.hpp"

#include "testing/outcome.hpp"

#include <sstream>

namespace archec::tracing {
namespace {

/// As over a fleet's drives, one failure outweighs any number of passes.
auto weight_of(const Record& record) {
  static constexpr std::array order{Verdict::Skip, Verdict::NotCheckable, Verdict::Inconclusive,
                                    Verdict::Pass, Verdict::Error,        Verdict::Fail};
  return std::tuple(record.provenance != Provenance::OtherModel,
                    std::ranges::find(order, record.verdict) - order.begin(),
                    record.provenance == Provenance::ThisModel);
}

} // namespace

std::optional<Judge> judge_of(const Result& result) {
  const Verdict verdict = result.verdict();
  if (result.pass() == "test" || result.pass() == "c-tests") {
    if (result.id() == "coverage" && !result.counts().contains("steps")) return std::nullopt; // `--fail-under`
    return result.pass() == "test" ? Judge::Simulator : Judge::C;
  }
  if (result.pass() == "embassy-tests") return Judge::Rust;
  if (result.pass() == "replay") return Judge::Replay;
  // Another checker's pass is only a second opinion, but what it breaks must not stand as proved.
  if (result.pass() == "gen" && verdict == Verdict::Fail) return Judge::Proof;
  // `--meaning` and `--conflicts` search no states, and neither pass nor fail a requirement.
  const bool is_proof = verdict == Verdict::Pass || verdict == Verdict::Fail || result.counts().contains("states");
  if (result.pass() != "verify" || !is_proof) return std::nullopt;
  return result.cut_sets() ? Judge::ProofUnderFaults : Judge::Proof;
}

/// A `merge` step hands on replays of whichever model its files were of, at places in its own copy of that.
void Results::add(const Findings& findings, const sys::System& system, const std::string& digest) {
  std::map<std::string_view, Location> places;
  for (const sys::Check& check : system.checks) places.emplace(check.id, check.where);
  const Provenance if_other = findings.has_several_models() ? Provenance::Unknown : Provenance::OtherModel;
  const Provenance of_merged = findings.model() == digest ? Provenance::ThisModel : if_other;
  for (const Result& result : findings.results()) {
    const bool is_merged = !result.drives().empty() && places[result.id()] != result.where();
    add(result, is_merged ? of_merged : Provenance::ThisModel);
  }
}

const Record* Results::find(Judge judge, const std::string& id) const {
  const auto found = records_.find({judge, id});
  return found != records_.end() ? &found->second : nullptr;
}

bool Results::has_any(Judge judge) const {
  return std::ranges::any_of(records_, [&](const auto& record) { return record.first.first == judge; });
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

bool doubts_the_monitor(const Record& run, const std::string& requirement) {
  return run.message.find("note: it verifies " + requirement + ", but ") != std::string::npos;
}

/// Such a note starts with the line's place. The others say what "it" did, or what was lost "at" some time.
bool doubts_a_line(const Record& run) {
  std::istringstream lines(run.message);
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with("note: ") && !line.starts_with("note: it ") && !line.starts_with("note: at ")) return true;
  return false;
}

} // namespace archec::tracing
