#include "testing/standing.hpp"

#include "base/words.hpp"
#include "system/verification.hpp"

#include <fmt/core.h>

namespace archec::test {

void Standing::add(const sys::Case& test, const Outcome* outcome, const Result* monitor) {
  const Verdict verdict = outcome != nullptr ? outcome->result.verdict() : Verdict::Skip;
  const Verdict seen = monitor != nullptr ? monitor->verdict() : Verdict::Skip;
  by_verdict[seen == Verdict::Fail ? seen : verdict].push_back(test.name);
  cases.push_back({test.name, verdict, seen});
  if (monitor == nullptr) return;
  const bool is_prose = check->properties.empty();
  if (is_prose ? outcome->judged_anything : seen == Verdict::Pass)
    was_put_to_the_test = true;
  else
    doubt = is_prose ? "checked nothing, and it has no formula to monitor" : monitor->message();
}

void Standing::contain(const Standing& inner) {
  if (inner.conclusion().first != Verdict::Pass) unsure_inside = inner.check->id;
  for (const std::string& test : inner.broken_in)
    if (std::ranges::count(broken_in, test) == 0) broken_in.push_back(test);
}

std::pair<Verdict, std::string> Standing::conclusion() const {
  const auto those = [&](Verdict verdict) { return listed(by_verdict.at(verdict)); };
  if (!check->skipped.empty()) return {Verdict::Skip, check->skipped};
  if (cases.empty()) return {Verdict::Skip, "no case verifies it"};
  if (by_verdict.contains(Verdict::Fail)) return {Verdict::Fail, those(Verdict::Fail) + " failed"};
  if (by_verdict.contains(Verdict::Error)) return {Verdict::Error, those(Verdict::Error) + " ended in error"};
  if (by_verdict.contains(Verdict::Skip))
    return {by_verdict.size() > 1 ? Verdict::Inconclusive : Verdict::Skip, those(Verdict::Skip) + " did not run"};
  if (!incompleteness.empty()) return {Verdict::Inconclusive, "no case broke it, but " + incompleteness};
  if (!was_put_to_the_test)
    return {Verdict::Inconclusive, fmt::format("{} passed, but {}", those(Verdict::Pass), doubt)};
  if (!unsure_inside.empty())
    return {Verdict::Inconclusive,
            fmt::format("{} passed, but {}, which it contains, has not", those(Verdict::Pass), unsure_inside)};
  std::string message = those(Verdict::Pass) + " passed";
  if (check->properties.empty()) message += "; it has no formula to monitor, since " + check->not_checkable;
  if (!check->unchecked_text.empty()) message += "; only its formulas were monitored, since " + check->unchecked_text;
  if (!broken_in.empty()) message += fmt::format("; it was broken in {}, and is not verified there", listed(broken_in));
  return {Verdict::Pass, message};
}

std::vector<Standing> standings_of(const sys::System& system, std::span<const Outcome> outcomes) {
  std::map<const sys::Case*, const Outcome*> by_case;
  for (const Outcome& outcome : outcomes) by_case[outcome.test] = &outcome;
  const std::string incompleteness = system.incompleteness();
  const std::vector<std::vector<sys::CaseId>> verifying = verifying_cases(system);
  std::map<std::size_t, std::vector<std::string>> broken_in;
  for (const sys::Case& test : system.cases)
    if (const Outcome* outcome = by_case[&test])
      for (const auto& [number, monitor] : outcome->checks)
        if (monitor.verdict() == Verdict::Fail) broken_in[number].push_back(test.name);
  std::vector<Standing> standings(system.requirements.size());
  for (std::size_t i = 0; i < system.checks.size(); ++i) {
    if (system.checks[i].kind != sys::Check::Kind::Requirement) continue;
    const sys::RequirementId id = system.requirements.find(system.checks[i].id);
    Standing& standing = standings[id.index()];
    standing.check = &system.checks[i];
    standing.incompleteness = incompleteness;
    standing.broken_in = std::move(broken_in[i]);
    for (const sys::CaseId test : verifying[id.index()]) {
      const Outcome* outcome = by_case[&system.cases[test]];
      standing.add(system.cases[test], outcome,
                   outcome != nullptr && outcome->ran() ? &outcome->checks.at(i) : nullptr);
    }
  }
  // Inner ones come after those that contain them, and are settled first.
  for (std::size_t i = standings.size(); i-- > 0;) {
    const Standing& inner = standings[i];
    const sys::RequirementId outer = system.requirements[sys::RequirementId(i)].parent;
    if (outer && inner.check->skipped.empty()) standings[outer.index()].contain(inner);
  }
  return standings;
}

} // namespace archec::test
