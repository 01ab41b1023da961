#include "handles/access.hpp"

namespace archec {
namespace {

using sys::Access;

const sys::Clause& get(const Clause& clause) {
  return Access::owning_component(clause).contract[Access::index(clause)];
}
const sys::Obligation& get(const Obligation& obligation) {
  return Access::analysis(obligation).obligations()[Access::index(obligation)];
}

Clause clause_at(const Handle& beside, const sys::ClauseAt& at) {
  const sys::System& system = Access::system(beside);
  return Access::make<Clause>(Access::analysis(beside), at.clause - system.component_of(at.end.part).contract.data(),
                              system.parts[at.end.part].component.index());
}

std::string name_of(const Handle& beside, const sys::LinkEnd& end) {
  const sys::System& system = Access::system(beside);
  return system.parts[end.part].name + "." + system.port_at(end).name;
}

} // namespace

Location Clause::where() const { return get(*this).where; }
const std::string& Clause::text() const { return get(*this).text; }
bool Clause::is_assumption() const { return get(*this).assumes; }

Clause Obligation::assumption() const { return clause_at(*this, get(*this).demand); }

std::vector<Clause> Obligation::guarantees() const {
  std::vector<Clause> clauses;
  for (const sys::ClauseAt& at : get(*this).judgement.quoted) clauses.push_back(clause_at(*this, at));
  return clauses;
}

Obligation::Standing Obligation::standing() const { return get(*this).judgement.standing; }
const std::string& Obligation::reason() const { return get(*this).judgement.reason; }
Location Obligation::link() const { return Access::system(*this).links[get(*this).link].where; }
std::string Obligation::sender() const { return name_of(*this, get(*this).origin); }
std::string Obligation::receiver() const { return name_of(*this, get(*this).demand.end); }

} // namespace archec
