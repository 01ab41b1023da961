#include "system/verification.hpp"

#include <set>

namespace archec::sys {

bool verifies(const System& system, const Case& test, const Check& check) {
  if (check.kind != Check::Kind::Requirement) return false;
  RequirementId id = system.requirements.find(check.id);
  while (id && std::ranges::count(test.verifies, id) == 0) id = system.requirements[id].parent;
  return static_cast<bool>(id);
}

std::vector<std::vector<CaseId>> verifying_cases(const System& system) {
  std::vector<std::vector<CaseId>> named(system.requirements.size());
  for (const CaseId test : system.cases.ids())
    for (const RequirementId id : system.cases[test].verifies) named[id.index()].push_back(test);
  std::vector<std::vector<CaseId>> all;
  for (const RequirementId own : system.requirements.ids()) {
    std::set<CaseId> cases;
    for (RequirementId id = own; id; id = system.requirements[id].parent)
      cases.insert(named[id.index()].begin(), named[id.index()].end());
    all.emplace_back(cases.begin(), cases.end());
  }
  return all;
}

} // namespace archec::sys
