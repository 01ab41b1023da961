#include "tracing/matrix.hpp"

#include "base/words.hpp"
#include "extension/places.hpp"
#include "testing/outcome.hpp"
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

/// A case may pass without putting the requirement to the test.
Mark mark_of(const Record* run, const sys::Case& test, const sys::Check& check) {
  if (run == nullptr || run->provenance == Provenance::OtherModel || run->verdict != Verdict::Pass) return mark_of(run);
  if (check.properties.empty()) {
    const auto expects = [](const sys::CaseStep& step) { return !step.expectations.empty(); };
    return std::ranges::any_of(test.steps, expects) ? mark_of(run) : mark_of(run, {"expects nothing"});
  }
  const Verdict monitor = monitor_in(*run, check.id).value_or(Verdict::Pass);
  if (monitor == Verdict::Pass) return mark_of(run);
  if (monitor == Verdict::Fail) return {Kind::Failed, "fail"};
  return mark_of(run, {monitor == Verdict::Inconclusive ? "monitor inconclusive" : "not monitored"});
}

struct Tracer {
  const sys::System& system;
  const Workspace& workspace;
  const Results& results;
  const CodeFinder& code;
  std::vector<Judge> judges; ///< Of the matrix's runners.

  TracedRequirement trace(const sys::Check& check) const {
    const sys::Requirement& requirement = system.requirements[system.requirements.find(check.id)];
    TracedRequirement traced{.id = requirement.name,
                             .title = requirement.title,
                             .text = requirement.text,
                             .at = place_in_model(requirement.where, workspace),
                             .parent = requirement.parent ? system.requirements[requirement.parent].name : "",
                             .skipped = check.skipped,
                             .proof = mark_of(results.find(Judge::Proof, check.id)),
                             .proof_under_faults = mark_of(results.find(Judge::ProofUnderFaults, check.id)),
                             .replay = mark_of(results.find(Judge::Replay, check.id))};
    for (const sys::Element& element : requirement.satisfied_by)
      traced.elements.push_back({noun_for(element.kind), name_of(system, element),
                                 place_in_model(element.where, workspace),
                                 code ? code(element) : std::vector<std::string>()});
    for (const sys::Case& each : system.cases)
      if (check.skipped.empty() && test::verifies(system, each, check)) traced.cases.push_back(trace(each, check));
    for (const Judge judge : judges) traced.remarks.push_back(remarks_on(check, judge));
    return traced;
  }

  TracedCase trace(const sys::Case& test, const sys::Check& check) const {
    TracedCase traced{test.name, test.title};
    for (const Judge judge : judges) traced.marks.push_back(mark_of(results.find(judge, test.name), test, check));
    return traced;
  }

  std::vector<std::string> remarks_on(const sys::Check& check, Judge judge) const {
    std::vector<std::string> broken_in;
    std::set<std::string> failed;
    std::vector<const sys::Check*> inside;
    for (const sys::Check& inner : system.checks)
      if (contains(check, inner)) inside.push_back(&inner);
    for (const sys::Case& each : system.cases) {
      const Record* run = results.find(judge, each.name);
      if (run == nullptr || run->provenance == Provenance::OtherModel) continue;
      if (run->message.find(test::broken_note(check.id)) != std::string::npos) broken_in.push_back(each.name);
      for (const sys::Check* inner : inside)
        if (test::verifies(system, each, *inner) && mark_of(run, each, *inner).kind == Kind::Failed)
          failed.insert(inner->id);
    }
    std::vector<std::string> remarks;
    if (!broken_in.empty()) remarks.push_back("broken in " + listed(broken_in));
    for (const std::string& inner : failed) remarks.push_back(inner + " inside it failed");
    return remarks;
  }

  bool contains(const sys::Check& outer, const sys::Check& inner) const {
    if (inner.kind != sys::Check::Kind::Requirement) return false;
    sys::RequirementId id = system.requirements[system.requirements.find(inner.id)].parent;
    while (id && system.requirements[id].name != outer.id) id = system.requirements[id].parent;
    return static_cast<bool>(id);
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
  for (const sys::Check& check : system.checks)
    if (check.kind == sys::Check::Kind::Requirement) matrix.requirements.push_back(tracer.trace(check));
  return matrix;
}

void add_matrix(Workspace& workspace, Findings& findings) {
  Findings reported_by_a_step;
  const auto systems =
      workspace.is_loaded() ? workspace.systems(reported_by_a_step) : std::vector<const sys::System*>();
  if (systems.size() != 1) return;
  Results results;
  results.add(findings, workspace.digest());
  findings.set_matrix(std::make_shared<Matrix>(matrix_of(*systems[0], workspace, results)));
}

} // namespace archec::tracing
