#include "native/systems.hpp"

namespace archec::sysml {
namespace {

/// A part whose own parts only exchange `message`s is a sequence, which has its system already.
bool is_only_a_sequence(Names& names, const Blueprint& blueprint) {
  const auto does_nothing = [](const auto& slot) { return slot.second.blueprint->is_black_box(); };
  return blueprint.component.links.empty() && std::ranges::all_of(blueprint.slots, does_nothing) &&
         std::ranges::any_of(names.members(*blueprint.root->element),
                             [](const Element* it) { return it->kind == "message"; });
}

} // namespace

Systems::Systems(Translation& t, Blueprints& blueprints) : t_(t), blueprints_(blueprints) {
  for (const Element* part : t.all({"part"}))
    for (const Element* general : t.names.generals(*part)) used_.insert(general);
  const Document& main = t.documents.front();
  add_document(main);
  const auto is_in_main = [&](const model::Component& it) {
    return it.name.where.file() == main.root().name.where.file();
  };
  const bool has_own = !instances_.empty() || std::ranges::any_of(t.file.systems, is_in_main);
  for (const Document& document : t.documents) {
    if (&document != &main && !has_own) add_document(document);
    for (const Element& part : document.elements)
      if (&document != &main && has_own && part.is_usage({"part"}) && part.owner->kind == "package" &&
          !used_.contains(&part))
        t.ledger.skip(part, "the systems of an imported file are built only if the importing one has none");
  }
}

void Systems::add_document(const Document& document) {
  for (const Element& element : document.elements)
    if (element.kind == "package") add_package(element);
  add_definitions(document);
}

void Systems::add_package(const Element& package) {
  const bool has_joints = std::ranges::any_of(package.children, [&](const Element* it) {
    return it->is_usage({"connection", "interface", "flow", "binding"}) && derivation_in(t_.names, *it).derived.empty();
  });
  Elements loose;
  for (const Element* part : children_of(package, {"part"})) {
    if (part->is_definition()) continue;
    Blueprint& blueprint = blueprints_.of(*part);
    if (is_only_a_sequence(t_.names, blueprint) || part->has("abstract"))
      t_.ledger.carry(*part);
    else if (blueprint.is_assembly() && !has_joints && !part->multiplicity)
      add(blueprint, *part);
    else
      loose.push_back(part);
  }
  if (loose.empty()) return;
  if (Blueprint& whole = blueprints_.assemble(package, loose); !whole.component.parts.empty()) add(whole, package);
}

void Systems::add_definitions(const Document& document) {
  for (const Element& element : document.elements) {
    if (element.kind != "part" || !element.is_definition() || element.has("abstract") || used_.contains(&element))
      continue;
    Blueprint& blueprint = blueprints_.of(element);
    if (blueprint.is_assembly() && !is_only_a_sequence(t_.names, blueprint)) add(blueprint, element);
  }
}

void Systems::add(Blueprint& blueprint, const Element& element) {
  Name name = Namer::name_for(element);
  if (element.owner == nullptr) name.text = "Main";
  Instance& system = instances_.emplace_back(Instance{
      &t_.frames.make(element, nullptr), &blueprint, {{{t_.systems.claim(name, element.owner), std::nullopt}}}});
  system.system = &system;
  by_frame_[system.frame] = &system;
  t_.ledger.carry(element);
  add_parts(system);
}

void Systems::add_parts(const Instance& whole) {
  for (const Frame* member : t_.frames.members(*whole.blueprint->root)) {
    const auto found = whole.blueprint->slots.find(member);
    if (found == whole.blueprint->slots.end()) continue;
    Slot& slot = found->second;
    const Frame* outer = whole.frame->element->kind == "package" ? nullptr : whole.frame;
    const Instance& part =
        instances_.emplace_back(Instance{&t_.frames.make(*member->element, outer), slot.blueprint,
                                         slot.routes(whole.routes, t_.frames), whole.system, whole.blueprint, &slot});
    by_frame_[part.frame] = &part;
    add_parts(part);
  }
}

const Instance* Systems::find(const Frame* frame) const {
  const auto found = by_frame_.find(frame);
  return found == by_frame_.end() ? nullptr : found->second;
}

void Systems::deliver() {
  for (const Instance& instance : instances_) {
    if (instance.system != &instance) continue;
    const model::Component& whole = instance.blueprint->component;
    model::Component& system = t_.file.systems.emplace_back(model::Component{
        .name = instance.routes[0][0].first, .doc = whole.doc, .parts = whole.parts, .links = whole.links});
    if (!whole.incomplete) continue;
    // Only a component can be incomplete, so a part must say that for the system.
    const Name keeper = t_.components.claim({system.name.text + " itself", system.name.where});
    t_.file.components.push_back({.name = keeper, .incomplete = whole.incomplete});
    system.parts.push_back({.name = instance.blueprint->member_names.claim(keeper), .component = keeper});
  }
  // With no system, what has behaviour can still be run and proved.
  for (Blueprint& blueprint : blueprints_.all())
    if (t_.file.systems.empty() && blueprint.uses == 0 && !used_.contains(blueprint.root->element) &&
        !blueprint.component.name.text.empty() && !blueprint.is_black_box())
      t_.file.nodes.push_back({.name = blueprint.component.name});
  // A usage that is a system is not also a component.
  for (const Instance& instance : instances_)
    if (instance.system == &instance && instance.blueprint->uses == 0 &&
        !instance.blueprint->root->element->is_definition() && instance.blueprint->component.contract.empty())
      instance.blueprint->component.name.text.clear();
}

} // namespace archec::sysml
