// Specialisation and redefinition.
#include "names/names.hpp"

namespace archec::sysml {

const Element* Names::find_inherited(const Element& feature, const std::string& name) {
  Search search{name, &feature, {feature.owner}};
  for (const Element* general : generals(*feature.owner))
    if (const Element* found = find_in(*general, search, false)) return found;
  return nullptr;
}

/// A feature redefines the inherited one of its name without saying so, and a subject the inherited subject.
void Names::add_implied(const Element& element, Heritage& found) {
  if (element.is_definition() || element.is_annotation() || element.owner->kind == "package") return;
  const Element* same = element.name.text.empty() ? nullptr : find_inherited(element, element.name.text);
  if (same != nullptr && !same->is_definition() && element.redefined.empty()) found.redefined.push_back(same);
  if (!element.is({"subject", "objective"}) && !is_among(element.role, {"entry", "do", "exit"})) return;
  for (const Element* general : lineage(*element.owner))
    for (const Element* other : general->children)
      if (general != element.owner && other->role == element.role &&
          (!element.role.empty() || other->kind == element.kind))
        found.redefined.push_back(other);
}

const Names::Heritage& Names::heritage(const Element& element) {
  // While it is worked out it is empty, which ends any circle.
  const auto [entry, is_new] = heritages_.try_emplace(&element);
  Heritage& kept = entry->second;
  if (!is_new || element.owner == nullptr || element.is({"import", "expose", "dependency", "comment"})) return kept;
  const Deeper deeper(depth_, element.name.where);
  Heritage found;
  const auto add = [&](const Term& path, const Element* meant, Elements& all) {
    if (meant == nullptr) found.outside.push_back(&path);
    if (meant != nullptr && meant != &element) all.push_back(meant);
  };
  for (const std::vector<Term>* paths : {&element.types, &element.supersets, &element.referenced})
    for (const Term& path : *paths)
      if (element.kind != "metadata" || paths != &element.referenced)
        add(path, resolve(path, *element.owner, &element), found.generals);
  for (const Term& path : element.redefined) {
    const Element* inherited = path.kind == Term::Kind::Name ? find_inherited(element, path.text) : nullptr;
    add(path, inherited != nullptr ? inherited : resolve(path, *element.owner, &element), found.redefined);
  }
  add_implied(element, found);
  // What it redefines has more to say than its type, unless that is an entry, do or exit action, which it replaces.
  if (!is_among(element.role, {"entry", "do", "exit"}))
    found.generals.insert(found.generals.end(), found.redefined.begin(), found.redefined.end());
  return kept = std::move(found);
}

const Elements& Names::generals(const Element& element) { return heritage(element).generals; }

const Elements& Names::lineage(const Element& element) {
  if (const auto known = lineages_.find(&element); known != lineages_.end()) return known->second;
  Elements all{&element};
  std::set<const Element*> seen{&element};
  for (std::size_t i = 0; i < all.size(); ++i)
    for (const Element* general : generals(*all[i]))
      if (seen.insert(general).second) all.push_back(general);
  if (all.size() > longest_chain) refuse_chain(element.name.where);
  // Each comes before all that it specialises, so that the first to say something has the last word.
  std::map<const Element*, int> heirs;
  for (const Element* each : all)
    for (const Element* general : generals(*each)) ++heirs[general];
  Elements ordered{&element};
  for (std::size_t i = 0; i < ordered.size(); ++i)
    for (const Element* general : generals(*ordered[i]))
      if (--heirs[general] == 0 && general != &element) ordered.push_back(general);
  return lineages_.try_emplace(&element, ordered.size() == all.size() ? ordered : all).first->second;
}

bool Names::is_a(const Element& element, const Element& general) {
  return std::ranges::count(lineage(element), &general) > 0;
}

void Names::add_replaced(const Element& element, std::set<const Element*>& replaced) {
  const Deeper deeper(depth_, element.name.where);
  for (const Element* redefined : heritage(element).redefined)
    if (replaced.insert(redefined).second) add_replaced(*redefined, replaced);
}

bool Names::stands_for(const Element& element, const Element& other) {
  if (&element == &other) return true;
  std::set<const Element*> replaced;
  add_replaced(element, replaced);
  return replaced.contains(&other);
}

const Elements& Names::members(const Element& element) {
  if (const auto known = members_.find(&element); known != members_.end()) return known->second;
  Elements all;
  for (const Element* layer : lineage(element)) {
    for (const Element* child : layer->children) {
      if (!counterparts_.emplace(std::pair(&element, child), child).second) continue;
      all.push_back(child);
      std::set<const Element*> replaced;
      add_replaced(*child, replaced);
      for (const Element* old : replaced) counterparts_.emplace(std::pair(&element, old), child);
    }
  }
  return members_[&element] = std::move(all);
}

const Element* Names::counterpart(const Element& owner, const Element& feature) {
  members(owner);
  const auto found = counterparts_.find({&owner, &feature});
  return found == counterparts_.end() ? nullptr : found->second;
}

std::vector<const Term*> Names::outside_generals(const Element& element) {
  std::vector<const Term*> all;
  for (const Element* layer : lineage(element))
    for (const Term* path : heritage(*layer).outside) all.push_back(path);
  return all;
}

} // namespace archec::sysml
