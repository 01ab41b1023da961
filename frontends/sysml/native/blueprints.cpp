#include "native/blueprints.hpp"

#include "names/library.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

/// Whether a member only describes its owner, so that leaving it out changes no run.
bool only_describes(const Element& member) {
  return member.is_annotation() || member.is_definition() ||
         member.is({"package", "requirement", "constraint", "concern", "occurrence", "message", "succession", "calc",
                    "allocation", "dependency", "view", "viewpoint", "use case", "analysis", "verification"});
}

} // namespace

bool Blueprint::is_assembly() const {
  return !component.parts.empty() && component.ports.empty() && component.variables.empty() &&
         component.parameters.empty() && !component.machine && !has_arche;
}

const Element& Blueprints::shape_of(const Element& element) {
  std::set<const Element*> seen;
  const Element* shape = &element;
  for (; !shape->is_definition() && seen.insert(shape).second; shape = t_.names.generals(*shape)[0]) {
    const Elements& generals = t_.names.generals(*shape);
    const bool adds = std::ranges::any_of(
        shape->children, [](const Element* it) { return !only_describes(*it) || it->kind == "constraint"; });
    if (adds || generals.empty() || generals[0]->kind != "part" ||
        t_.names.members(*shape).size() != shape->children.size() + t_.names.members(*generals[0]).size())
      break;
  }
  return *shape;
}

Name Blueprints::name_of(const Element& element) {
  const auto [entry, is_new] = names_.try_emplace(&element);
  if (is_new) entry->second = t_.components.claim(element);
  return entry->second;
}

Blueprint& Blueprints::of(const Element& element) {
  const Element& shape = shape_of(element);
  Blueprint*& known = by_element_[&shape];
  if (known != nullptr) return *known;
  known = &all_.emplace_back();
  known->root = &t_.frames.make(shape, nullptr);
  known->component = {.name = name_of(shape), .doc = t_.doc_of(shape).text};
  draw(*known);
  t_.ledger.carry(shape);
  return *known;
}

void Blueprints::draw(Blueprint& blueprint) {
  const Deeper deeper(depth_, blueprint.component.name.where);
  const bool is_machine = blueprint.root->element->kind == "state";
  add_ports(t_, data_, blueprint);
  add_attributes(t_, data_, blueprint, *blueprint.root, blueprint.component.init);
  for (const Frame* member : t_.frames.members(*blueprint.root))
    if (member->element->is_usage({"part"}) && !member->element->is_directed() && !is_machine)
      add_part(blueprint, *member);
  add_machine(t_, data_, blueprint);
  for (const Element* member : t_.names.members(*blueprint.root->element)) {
    if (!is_arche(*member) || is_machine) continue;
    t_.embedded.members(*member, blueprint.component);
    t_.ledger.carry(*member);
    blueprint.has_arche = true;
  }
  add_connections(t_, blueprint);
  note_what_is_missing(blueprint);
  blueprint.is_drawn = true;
}

std::int64_t Blueprints::count_of(Blueprint& whole, const Frame& part) {
  const Element* counted = data_.multiplicity_of(*part.element);
  std::int64_t count = 1;
  if (counted != nullptr) {
    const auto& [least, most] = *counted->multiplicity;
    const std::optional<std::int64_t> fewest = data_.bound(least, {counted->owner, part.outer});
    const bool is_exact = fewest && (!most || data_.bound(*most, {counted->owner, part.outer}) == fewest);
    count = is_exact ? *fewest : std::max<std::int64_t>(fewest.value_or(1), 1);
    if (!is_exact) {
      t_.ledger.skip("multiplicity", Namer::name_for(*counted),
                     "a system has a fixed number of parts: the least, or one");
      whole.have_doubt(fmt::format("the number of `{}` is open", part.element->name.text));
    }
  }
  // `part left :> wheels` names one of those that there are.
  if (counted != nullptr)
    for (const Element* other : t_.names.members(*whole.root->element))
      if (other != part.element && other->kind == "part" && !other->has("ref"))
        count -= std::ranges::count(other->supersets, part.element->name.text, &Term::text);
  return count;
}

void Blueprints::add_part(Blueprint& whole, const Frame& part) {
  const Element& usage = *part.element;
  if (usage.has("ref") && &t_.frames.followed(part) != &part) return t_.carry(usage);
  if (usage.has("ref")) return t_.ledger.skip(usage, "it only refers to a part, and does not say which");
  if (usage.has("variant")) return;
  if (const Given given = t_.frames.value_of(part)) {
    t_.ledger.skip("value of a part", {usage.name.text, given.value->span.where},
                   "archec makes it a part of its own; `ref part` names another");
    whole.leave_out("the value", given.value->span.where, "was skipped");
  }
  t_.attempt(usage, [&] {
    const std::int64_t count = count_of(whole, part);
    if (count > 4096) throw Unfit{"an array has 4,096 parts at most"};
    Blueprint& inner = of(usage);
    if (!inner.is_drawn) throw Unfit{"it would contain itself"};
    if (count <= 0) return;
    const Slot slot{&inner, whole.member_names.claim(Namer::name_for(usage)), count};
    whole.slots.emplace(&part, slot);
    whole.component.parts.push_back({.name = slot.name,
                                     .doc = text_of(usage).text,
                                     .count = count > 1 ? std::optional(integer(count, slot.name.where)) : std::nullopt,
                                     .component = {inner.component.name.text, slot.name.where}});
    ++inner.uses;
    whole.have_doubt(inner.doubt);
  });
}

void Blueprints::note_what_is_missing(Blueprint& blueprint) {
  const Element& element = *blueprint.root->element;
  for (const Term* general : t_.names.outside_generals(element)) {
    if (is_standard(*general)) continue;
    t_.ledger.skip("type of a part", {std::string(general->span.text), general->span.where}, "it is not declared");
    blueprint.leave_out("the type `" + model::as_name(general->span.text) + "`", general->span.where,
                        "is not declared");
  }
  for (const Element* member : t_.names.members(element)) {
    const bool is_idle = member->is({"attribute", "item", "", "action"}) && !acts(t_.names, *member);
    if (!t_.ledger.is_carried(*member) && !only_describes(*member) && !is_idle && !member->has("ref"))
      blueprint.leave_out(*member);
  }
}

Blueprint& Blueprints::assemble(const Element& package, const Elements& parts) {
  Blueprint& whole = all_.emplace_back();
  whole.root = &t_.frames.make(package, nullptr);
  for (const Element* part : parts) add_part(whole, t_.frames.make(*part, whole.root));
  add_connections(t_, whole);
  return whole;
}

Blueprint& Blueprints::single_out(Blueprint& whole, Slot& slot) {
  Blueprint& shared = *slot.blueprint;
  if (shared.uses <= 1) return shared;
  Blueprint& own = all_.emplace_back(shared);
  own.component = {.name = t_.components.claim(slot.name, whole.root->element), .base = shared.component.name};
  own.uses = 1;
  slot.blueprint = &own;
  for (model::Part& part : whole.component.parts)
    if (part.name.text == slot.name.text) part.component.text = own.component.name.text;
  return own;
}

void Blueprints::draw_definitions() {
  // Definitions have the first choice of names.
  for (const Element* part : t_.all({"part"}))
    if (part->is_definition()) name_of(*part);
  for (const Element* part : t_.all({"part"}))
    if (part->is_definition() || part->owner->kind == "package") of(*part);
  draw_lone_machines();
}

void Blueprints::draw_lone_machines() {
  std::set<const Element*> used;
  Elements machines = t_.all({"state"});
  for (const Element* state : machines)
    for (const Element* general : t_.names.generals(*state)) used.insert(general);
  std::erase_if(machines, [](const Element* it) { return !it->is_definition() && it->owner->kind != "package"; });
  for (const Element* state : machines) {
    const auto is_state = [](const Element* member) { return member->is_usage({"state"}); };
    if (!used.contains(state) && std::ranges::any_of(t_.names.members(*state), is_state)) of(*state);
  }
  for (const Element* state : machines)
    if (!t_.ledger.is_carried(*state)) t_.ledger.skip(*state, "it has no states in it, and is in no machine");
}

void Blueprints::deliver() {
  for (Blueprint& blueprint : all_)
    if (!blueprint.component.name.text.empty()) t_.file.components.push_back(std::move(blueprint.component));
}

} // namespace archec::sysml
