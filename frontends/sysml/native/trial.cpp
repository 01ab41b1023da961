#include "native/trial.hpp"

#include "analysis/machine_facts.hpp"
#include "common/making.hpp"
#include "elaborate/elaborate.hpp"

namespace archec::sysml {
namespace {

void find_rivals(const sys::System& system, const sys::Component& component, std::set<std::string>& rivalled) {
  if (component.machine.transitions.empty()) return;
  const sys::MachineFacts facts(system, component);
  const auto& transitions = component.machine.transitions;
  for (const sys::StateId state : component.machine.states.ids()) {
    const std::vector<sys::TransitionId>& leaving = facts.transitions_from(state);
    for (const sys::TransitionId a : leaving)
      for (const sys::TransitionId b : leaving) {
        const sys::Trigger& first = transitions[a].trigger;
        const sys::Trigger& second = transitions[b].trigger;
        if (a.index() < b.index() && first.kind == second.kind && first.message == second.message &&
            transitions[b].guard.kind != sys::Guard::Kind::Else &&
            facts.overlap(a, b) != sys::MachineFacts::Overlap::Never)
          rivalled.insert(transitions[a].where.text());
      }
  }
}

} // namespace

void Trials::attempt(const Span& span) {
  if (const auto why = refused_.find(key_of(span)); why != refused_.end()) throw Unfit{why->second, span.where};
  attempted_.emplace(key_of(span), span);
}

std::optional<Trials::Key> Trials::innermost(Location where) const {
  if (std::ranges::any_of(insisted_, [&](const auto& entry) { return entry.second.contains(where); }))
    return std::nullopt;
  std::optional<Key> found;
  for (const auto& [key, span] : attempted_)
    if (span.contains(where) && (!found || key.second < found->second)) found = key;
  return found;
}

bool Trials::learn_from(const model::File& file) {
  // What Arche text imports is not here, and its names are only missed by Arche text.
  model::Model model;
  model.units.push_back({.file = &file});
  std::vector<std::string> systems = elaborate::system_names(model);
  if (systems.empty()) systems.emplace_back();
  const std::size_t known = refused_.size() + rivalled_.size();
  for (const std::string& name : systems) {
    Diagnostics found;
    const auto system = elaborate::elaborate(model, name, {}, found);
    for (const Diagnostic& error : found.all())
      if (error.severity() == Severity::Error)
        if (const std::optional<Key> key = innermost(error.where())) refused_.emplace(*key, error.message());
    if (found.errors() == 0 && name == systems.front())
      for (const sys::Component& component : system->components) find_rivals(*system, component, rivalled_);
  }
  attempted_.clear();
  return refused_.size() + rivalled_.size() > known;
}

} // namespace archec::sysml
