// Generalisation. `extends` takes one base, adds to it, and merges machines; UML takes several, and replaces.
// So a block that does more than add gets copies of what it inherits.
#include "structure/block.hpp"

#include <utility>

namespace archec::xmi {
namespace {

const Element* own_machine(const Blocks& blocks, const Element& classifier) {
  if (classifier.is("StateMachine")) return &classifier;
  const Element* chosen = classifier.one("classifierBehavior");
  if (chosen != nullptr && chosen->is("StateMachine") && !chosen->external) return chosen;
  for (const Element* child : classifier.children)
    if (child->is("StateMachine") && !blocks.submachines.contains(child)) return child;
  return nullptr;
}

/// Each feature in a lineage that a later one redefines or has the name of, with that one.
std::map<const Element*, const Element*> replacements(const Blocks& blocks, const Elements& lineage) {
  std::map<const Element*, const Element*> replaced;
  std::map<std::pair<std::string, std::string>, const Element*> by_name;
  std::set<const Element*> inherited;
  for (const Element* layer : lineage) {
    const Elements features = blocks.features_of(*layer);
    for (const Element* feature : features) {
      Elements earlier = feature->all(feature->is("Port") ? "redefinedPort" : "redefinedProperty");
      append(earlier, feature->all("redefinedConnector"));
      if (!feature->name.empty() && !feature->is("Connector"))
        earlier.push_back(std::exchange(by_name[{feature->kind, feature->name}], feature));
      for (const Element* old : earlier)
        if (inherited.contains(old)) replaced[old] = feature;
    }
    inherited.insert(features.begin(), features.end());
  }
  return replaced;
}

/// The block whose lineage is all the rest of this one's, if this one only adds to it.
const Block* base_of(const Blocks& blocks, const Block& block,
                     const std::map<const Element*, const Element*>& replaced) {
  Elements known = block.lineage;
  std::erase_if(known, [&](const Element* layer) { return layer->external || layer == block.element; });
  const Block* base = known.empty() ? nullptr : blocks.find(known.back());
  if (base == nullptr || std::ranges::count(base->lineage, block.element) > 0) return nullptr;
  if (std::ranges::count(base->lineage, false, &Element::external) != std::ssize(known)) return nullptr;
  if (base->machine != nullptr && base->machine != block.machine) return nullptr;
  const Elements own = blocks.features_of(*block.element);
  const bool replaces =
      std::ranges::any_of(replaced, [&](auto each) { return std::ranges::count(own, each.second) > 0; });
  return replaces ? nullptr : base;
}

} // namespace

const Element* machine_of(const Blocks& blocks, const Block& block) {
  const Element* nearest = nullptr;
  for (const Element* layer : block.lineage)
    if (const Element* machine = own_machine(blocks, *layer)) nearest = machine;
  return nearest;
}

void choose_features(const Blocks& blocks, Block& block) {
  const auto replaced = replacements(blocks, block.lineage);
  block.base = base_of(blocks, block, replaced);
  if (block.base != nullptr) {
    block.made.base = {block.base->made.name.text, block.element->where};
    block.members = block.base->members;
  }
  for (const Element* layer : block.base != nullptr ? Elements{block.element} : block.lineage)
    for (const Element* feature : blocks.features_of(*layer))
      if (!replaced.contains(feature)) block.features.push_back(feature);
  const bool inherits_machine = block.base != nullptr && block.base->machine != nullptr;
  if (block.machine != nullptr && block.machine != block.element && !inherits_machine)
    append(block.features, blocks.features_of(*block.machine));
}

void redirect_replaced(const Blocks& blocks, Block& block) {
  const auto replaced = replacements(blocks, block.lineage);
  for (auto [old, latest] : replaced) {
    while (replaced.contains(latest)) latest = replaced.at(latest);
    for (auto* known : {&block.members.port_for, &block.members.part_for})
      if (const auto found = known->find(latest); found != known->end()) known->emplace(old, found->second);
  }
}

} // namespace archec::xmi
