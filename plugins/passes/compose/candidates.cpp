#include "candidates.hpp"

namespace archec::compose {

std::vector<Candidate> candidates_for(const Demand& demand, const Draft& draft, const sys::System& library) {
  const auto unfilled = std::ranges::find_if(demand.roles, [&](const auto& role) { return !draft.has_role(role); });
  const std::string role = unfilled == demand.roles.end() ? "" : *unfilled;
  std::vector<Candidate> candidates;
  for (std::size_t part = 0; part < draft.parts().size(); ++part) {
    if (!role.empty() && !draft.parts()[part].role.empty()) continue;
    candidates.push_back({draft, part});
    if (!role.empty()) candidates.back().draft.part(part).role = role;
  }
  for (const sys::ComponentId component : library.components.ids()) {
    // A variant that a composite has made for one of its parts is not another component.
    if (library.components[component].abstract ||
        library.components.find(library.components[component].name) != component)
      continue;
    if (role.empty() && std::ranges::count(draft.parts(), component, &Draft::Part::component) > 0) continue;
    candidates.push_back({draft, draft.parts().size(), true});
    candidates.back().draft.add(Draft::Part{component, role});
  }
  return candidates;
}

Draft trial_of(const Candidate& candidate, const Demand& demand) {
  std::vector<std::size_t> parts{candidate.part};
  for (std::size_t part = 0; part < candidate.draft.parts().size(); ++part)
    if (part != candidate.part && std::ranges::count(demand.roles, candidate.draft.parts()[part].role) > 0)
      parts.push_back(part);
  return candidate.draft.reduced_to(parts);
}

bool bears_on(const Draft& trial, const Demand& demand) {
  const auto is_passed = [&](sys::MessageId message) {
    for (std::size_t part = 0; part < trial.parts().size(); ++part)
      if (has_port_for(trial.component_of(part), message, true) ||
          has_port_for(trial.component_of(part), message, false))
        return true;
    return false;
  };
  const auto is_sent = [&](sys::MessageId message) { return has_port_for(trial.component_of(0), message, true); };
  return std::ranges::all_of(demand.messages, is_passed) &&
         (demand.reads_a_state || std::ranges::count(demand.roles, trial.parts()[0].role) > 0 ||
          std::ranges::any_of(demand.messages, is_sent));
}

} // namespace archec::compose
