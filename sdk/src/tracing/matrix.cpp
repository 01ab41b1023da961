#include "tracing/matrix.hpp"

#include "base/words.hpp"
#include "extension/places.hpp"
#include "system/verification.hpp"
#include "testing/outcome.hpp"
#include "testing/prose.hpp"
#include "tracing/elements.hpp"

#include <fmt/format.h>

namespace archec::tracing {
namespace {

using Kind = Mark::Kind;
using Doubts = std::vector<std::string>;

/// `doubts` are what would weaken a pass.
Mark mark_of(const Record* record, Doubts doubts = {}) {
  if (record == nullptr) return {};
  if (record->provenance == Provenance::OtherModel) return {Kind::Unrun, "out of date"};
  const std::string verdict(name_of(record->verdict));
  if (record->verdict == Verdict::Fail || record->verdict == Verdict::Error) return {Kind::Failed, verdict};
  if (record->verdict != Verdict::Pass)
    return {record->verdict == Verdict::Skip ? Kind::Unrun : Kind::Doubtful, verdict};
  if (record->provenance == Provenance::Unknown) doubts.emplace_back("model unconfirmed");
  if (doubts.empty()) return {Kind::Passed, verdict};
  return {Kind::Doubtful, fmt::format("{} ({})", verdict, fmt::join(doubts, ", "))};
}

/// Whatever passed, it did not judge a text that was meant to be.
Doubts doubts_about(const sys::System& system, const sys::Check& check) {
  return test::slip_in_text(system, check).empty() ? Doubts() : Doubts{"text not judged"};
}

/// A case may pass without putting the requirement to the test.
Mark mark_of(const Record* run, const sys::Case& test, const sys::Check& check, Doubts doubts) {
  if (run == nullptr || run->provenance == Provenance::OtherModel || run->verdict != Verdict::Pass) return mark_of(run);
  if (check.properties.empty()) {
    const auto expects = [](const sys::CaseStep& step) { return !step.expectations.empty(); };
    if (std::ranges::none_of(test.steps, expects))
      doubts.emplace_back("expects nothing");
    else if (doubts_a_line(*run))
      doubts.emplace_back("doubtful case");
    return mark_of(run, std::move(doubts));
  }
  const Verdict monitor = monitor_in(*run, check.id).value_or(Verdict::Pass);
  if (monitor == Verdict::Fail) return {Kind::Failed, "fail"};
  if (monitor != Verdict::Pass)
    doubts.emplace_back(monitor == Verdict::Inconclusive ? "monitor inconclusive" : "not monitored");
  if (doubts.empty() && doubts_the_monitor(*run, check.id)) doubts.emplace_back("doubtful case");
  return mark_of(run, std::move(doubts));
}

/// By requirement: the checks of those inside it, however deeply.
std::map<sys::RequirementId, std::vector<const sys::Check*>> checks_inside(const sys::System& system) {
  std::map<sys::RequirementId, std::vector<const sys::Check*>> inside;
  for (const sys::Check& check : system.checks) {
    if (check.kind != sys::Check::Kind::Requirement) continue;
    for (sys::RequirementId id = system.requirements[system.requirements.find(check.id)].parent; id;
         id = system.requirements[id].parent)
      inside[id].push_back(&check);
  }
  return inside;
}

struct Tracer {
  const sys::System& system;
  const Workspace& workspace;
  const Results& results;
  const CodeFinder& code;
  std::vector<Judge> judges; ///< Of the matrix's runners.
  // With these, the work grows with the matrix, and not with requirements times cases.
  std::vector<std::vector<sys::CaseId>> verifying = verifying_cases(system);
  std::map<sys::RequirementId, std::vector<const sys::Check*>> inside = checks_inside(system);
  std::map<Judge, std::vector<std::pair<const sys::Case*, const Record*>>> with_notes;

  std::span<const sys::CaseId> cases_of(const sys::Check& check) const {
    return verifying[system.requirements.find(check.id).index()];
  }

  void find_notes() {
    for (const Judge judge : judges)
      for (const sys::Case& each : system.cases)
        if (const Record* run = results.find(judge, each.name);
            run != nullptr && run->provenance != Provenance::OtherModel && !run->message.empty())
          with_notes[judge].emplace_back(&each, run);
  }

  TracedRequirement trace(const sys::Check& check) {
    const sys::Requirement& requirement = system.requirements[system.requirements.find(check.id)];
    const Doubts doubts = doubts_about(system, check);
    TracedRequirement traced{.id = requirement.name,
                             .title = requirement.title,
                             .text = requirement.text,
                             .at = place_in_model(requirement.where, workspace),
                             .parent = requirement.parent ? system.requirements[requirement.parent].name : "",
                             .skipped = check.skipped,
                             .proof = mark_of(results.find(Judge::Proof, check.id), doubts),
                             .proof_under_faults = mark_of(results.find(Judge::ProofUnderFaults, check.id), doubts),
                             .replay = mark_of(results.find(Judge::Replay, check.id), doubts)};
    for (const sys::Element& element : requirement.satisfied_by)
      traced.elements.push_back({noun_for(element.kind), name_of(system, element),
                                 place_in_model(element.where, workspace),
                                 code ? code(element) : std::vector<std::string>()});
    for (const sys::CaseId each : cases_of(check))
      if (check.skipped.empty()) traced.cases.push_back(trace(system.cases[each], check, doubts));
    for (const Judge judge : judges) traced.remarks.push_back(remarks_on(check, judge));
    return traced;
  }

  TracedCase trace(const sys::Case& test, const sys::Check& check, const Doubts& doubts) const {
    TracedCase traced{test.name, test.title};
    for (const Judge judge : judges)
      traced.marks.push_back(mark_of(results.find(judge, test.name), test, check, doubts));
    return traced;
  }

  std::vector<std::string> remarks_on(const sys::Check& check, Judge judge) {
    std::vector<std::string> broken_in;
    const std::string note = test::broken_note(check.id);
    for (const auto& [each, run] : with_notes[judge])
      if (run->message.find(note) != std::string::npos) broken_in.push_back(each->name);
    std::set<std::string> failed;
    for (const sys::Check* inner : inside[system.requirements.find(check.id)])
      for (const sys::CaseId each : cases_of(*inner))
        if (mark_of(results.find(judge, system.cases[each].name), system.cases[each], *inner, {}).kind == Kind::Failed)
          failed.insert(inner->id);
    std::vector<std::string> remarks;
    if (!broken_in.empty()) remarks.push_back("broken in " + listed(broken_in));
    for (const std::string& inner : failed) remarks.push_back(inner + " inside it failed");
    return remarks;
  }
};

} // namespace

Matrix matrix_of(const sys::System& system, Workspace& workspace, const Results& results, const CodeFinder& code) {
  Matrix matrix{workspace.request().path.filename().string(), system.name, workspace.digest(), static_cast<bool>(code)};
  Tracer tracer{system, workspace, results, code, {Judge::Simulator, Judge::C}};
  matrix.runners = {{"Simulator", "simulator", "the simulator"}, {"C", "C", "C"}};
  // A project that has no Rust should not be told of a gap for each case.
  if (results.has_any(Judge::Rust)) {
    tracer.judges.push_back(Judge::Rust);
    matrix.runners.push_back({"Rust", "Rust", "Rust"});
  }
  tracer.find_notes();
  for (const sys::Check& check : system.checks)
    if (check.kind == sys::Check::Kind::Requirement) matrix.requirements.push_back(tracer.trace(check));
  return matrix;
}

void add_matrix(Workspace& workspace, Findings& findings) {
  const auto systems = workspace.is_loaded() ? workspace.systems() : std::vector<const sys::System*>();
  if (systems.size() != 1) return;
  Results results;
  results.add(findings, *systems[0], workspace.digest());
  auto matrix = std::make_shared<Matrix>(matrix_of(*systems[0], workspace, results));
  // These rows would contradict its results.
  if (findings.is_of_another_system()) matrix->requirements.clear();
  findings.set_matrix(std::move(matrix));
}

} // namespace archec::tracing
