#include "diagrams/design.hpp"

#include "arche/write/writers.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace archec::diagrams {
namespace {

/// In the order of the first system.
template <class Element, class List, class Name>
std::vector<In<Element>> each_once(std::span<const sys::System* const> systems, List sys::System::* list, Name name) {
  std::vector<std::pair<const sys::System*, const Element*>> chosen;
  std::map<std::string, std::size_t> positions;
  for (const sys::System* system : systems)
    for (const Element& element : system->*list) {
      const auto [known, is_new] = positions.try_emplace(element.*name, chosen.size());
      if (is_new) chosen.emplace_back(system, &element);
      if constexpr (requires { element.skipped; })
        if (element.skipped.empty() && !chosen[known->second].second->skipped.empty())
          chosen[known->second] = {system, &element};
    }
  std::vector<In<Element>> all;
  all.reserve(chosen.size());
  for (const auto& [system, element] : chosen) all.push_back({*system, *element});
  return all;
}

std::vector<std::string> conditions_of(const std::vector<model::Expr>& conditions) {
  std::vector<std::string> lines;
  lines.reserve(conditions.size());
  for (const model::Expr& condition : conditions) lines.push_back("while " + syntax::print(condition));
  return lines;
}

} // namespace

Design::Design(Workspace& workspace)
    : model(workspace.model()), systems(workspace.systems()),
      components(each_once<sys::Component>(systems, &sys::System::components, &sys::Component::name)),
      checks(each_once<sys::Check>(systems, &sys::System::checks, &sys::Check::id)),
      cases(each_once<sys::Case>(systems, &sys::System::cases, &sys::Case::name)),
      failure_modes(each_once<sys::FailureMode>(systems, &sys::System::failure_modes, &sys::FailureMode::name)) {
  std::set<std::string> seen;
  for (const sys::System* system : workspace.every_system())
    for (const sys::Part& part : system->parts)
      if (part.parent && seen.insert(system->component_of(part.parent).name).second)
        composites.push_back({*system, system->parts[part.parent]});
  for (const model::Unit& unit : model.units) {
    for (const model::Component& component : unit.file->components) {
      if (!component.base) continue;
      const bool is_beside = static_cast<bool>(systems[0]->components.find(unit.prefix + component.base->text));
      bases_[unit.prefix + component.name.text] = (is_beside ? unit.prefix : "") + component.base->text;
    }
    add_statements(unit.prefix, unit.file->requirements);
    for (const model::Chain& chain : unit.file->chains)
      (statements_[unit.prefix + chain.id.text] = conditions_of(chain.conditions))
          .push_back(fmt::format("from {} to {} within {}", syntax::print(chain.from), syntax::print(chain.to),
                                 syntax::print(chain.budget)));
  }
}

void Design::add_statements(const std::string& prefix, const std::vector<model::Requirement>& requirements) {
  for (const model::Requirement& requirement : requirements) {
    std::vector<std::string>& lines = statements_[prefix + requirement.id.text] = conditions_of(requirement.conditions);
    for (const model::Sentence& sentence : requirement.sentences) lines.push_back(arche::spell_sentence(sentence));
    for (const auto* formulas : {&requirement.properties, &requirement.metrics})
      for (const model::Expr& formula : *formulas) lines.push_back(syntax::print(formula));
    add_statements(prefix, requirement.children);
  }
}

std::string Design::base_of(const std::string& component) const {
  const auto found = bases_.find(component);
  return found != bases_.end() ? found->second : "";
}

std::vector<std::string> Design::statements_of(const std::string& id) const {
  const auto found = statements_.find(id);
  return found != statements_.end() ? found->second : std::vector<std::string>();
}

std::vector<sys::PartId> parts_in(const sys::System& system, sys::PartId whole) {
  std::vector<sys::PartId> parts;
  for (const sys::PartId part : system.parts.ids())
    if (system.parts[part].parent == whole) parts.push_back(part);
  return parts;
}

std::vector<const sys::Link*> links_in(const sys::System& system, sys::PartId whole) {
  const auto holder_of = [&](const sys::LinkEnd& end) { return end.own ? end.part : system.parts[end.part].parent; };
  std::vector<const sys::Link*> links;
  for (const sys::Link& link : system.links) {
    sys::PartId holder = holder_of(link.from);
    while (!system.lies_in(holder_of(link.to), holder)) holder = system.parts[holder].parent;
    if (holder == whole) links.push_back(&link);
  }
  return links;
}

std::string own_name(const sys::System& system, sys::PartId part) {
  const sys::Part& own = system.parts[part];
  return own.parent ? own.name.substr(system.parts[own.parent].name.size() + 1) : own.name;
}

std::string slug_of(std::string_view kind, std::string_view name) {
  constexpr std::size_t longest = 150;
  std::string slug(kind);
  if (!name.empty()) slug += '-';
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (slug.size() > longest && (starts_character(c) || slug.size() > longest + 4))
      return slug + "~" + digest_of(name);
    if (std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '-' || c == '.')
      slug += c;
    else
      slug += c == '/' ? "+" : fmt::format("~{:02X}", byte);
  }
  return slug;
}

} // namespace archec::diagrams
