// Which elements become components, and the order in which they are filled.
#include "structure/block.hpp"
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

bool is_block(const Element& element) {
  return element.is({"Class", "Component", "Actor", "Node", "Device", "ExecutionEnvironment", "Collaboration",
                     "AssociationClass"}) &&
         !is_requirement(element) && !is_interface(element) && element.stereotype("ConstraintBlock") == nullptr &&
         element.role != "ownedParameteredElement";
}

/// An untyped property stands for its own type.
const Element* type_or_self(const Element& property) {
  return property.one("type") != nullptr ? property.one("type") : &property;
}

/// Whether it is a part with no type, or whose type is an interface or is in another file.
bool needs_stand_in(Translation& t, const Blocks& blocks, const Element& property) {
  const Element* type = property.one("type");
  return blocks.connected.contains(&property) && property.role == "ownedAttribute" &&
         blocks.find(property.parent) != nullptr && blocks.type_of(property) == nullptr &&
         property.stereotype("ValueProperty") == nullptr && property.stereotype("ConstraintProperty") == nullptr &&
         !value_type(t, type) && (type == nullptr || type->external || is_interface(*type));
}

void declare(Translation& t, Blocks& blocks, const Element& element) {
  Block& block = blocks.all.emplace_back(Block{.element = &element, .lineage = take_lineage(t, element)});
  // A further machine of a block sees the block's attributes and ports.
  if (element.is("StateMachine") && blocks.find(element.parent) != nullptr) {
    block.lineage = lineage_of(*element.parent);
    block.lineage.push_back(&element);
  }
  t.spend(element, block.lineage.size());
  block.made = {.name = t.component_names.unique(element, spelt(element.kind, "Block")),
                .doc = t.ledger.doc_of(element),
                .satisfies = satisfied_by(t, element)};
  blocks.by_element.emplace(&element, &block);
  t.ledger.take(element);
  t.ledger.take_stereotype(element, "Block");
  block.machine = machine_of(blocks, block);
}

void find_association_ends(const Document& document, Blocks& blocks) {
  for (const Element* association : document.of_kind({"Association"})) {
    const Elements& ends = association->all("memberEnd");
    for (std::size_t i = 0; i < 2 && ends.size() == 2; ++i)
      if (ends[i]->parent == association && ends[i]->value("aggregation") == "composite")
        blocks.association_ends[ends[1 - i]->one("type")].push_back(ends[i]);
  }
}

void find_connected(const Document& document, Blocks& blocks) {
  for (const Element* end : document.of_kind({"ConnectorEnd"})) {
    if (end->parent != nullptr && end->parent->stereotype("BindingConnector") != nullptr &&
        end->all("partWithPort").empty())
      continue;
    const Element* role = end->one("role");
    blocks.connected.insert({role, end->one("partWithPort")});
    if (role != nullptr && role->is("Property") && !role->external)
      blocks.connected_directly.insert(type_or_self(*role));
    if (const Element* nested = end->stereotype("NestedConnectorEnd"))
      blocks.connected.insert(nested->all("propertyPath").begin(), nested->all("propertyPath").end());
  }
}

/// A machine that is neither a block's behaviour nor part of another is a component of its own.
void declare_all(Translation& t, Blocks& blocks) {
  Elements wanted;
  std::set<const Element*> in_use;
  for (const Element& element : t.document.elements) {
    if (is_block(element)) wanted.push_back(&element);
    if (element.is("State")) in_use.insert(element.one("submachine"));
  }
  blocks.submachines = in_use;
  for (const Element* element : wanted) declare(t, blocks, *element);
  for (const Element* property : t.document.of_kind({"Property"})) {
    if (!needs_stand_in(t, blocks, *property)) continue;
    declare(t, blocks, *type_or_self(*property));
    if (!type_or_self(*property)->external) continue;
    blocks.connected_directly.insert(type_or_self(*property));
    t.ledger.lose("type of a part", *property, "it is in another file: an empty component with one port stands in");
  }
  for (const Block& block : blocks.all) in_use.insert(block.machine);
  for (const Element* machine : t.document.of_kind({"StateMachine"}))
    if (!in_use.contains(machine)) declare(t, blocks, *machine);
}

/// With no system, each block that does something and is in no other becomes a part.
void add_outermost(Translation& t, const Blocks& blocks) {
  std::set<const Block*> inner;
  for (const Block& block : blocks.all)
    for (const KnownPart& part : block.members.parts) inner.insert(part.type);
  for (const Block& block : blocks.all)
    if (!inner.contains(&block) && block.element->value("isAbstract") != "true" &&
        ((block.machine != nullptr && !t.ledger.is_lost(*block.machine)) || !block.members.parts.empty()))
      t.file.nodes.push_back({.name = block.made.name});
}

} // namespace

bool KnownPort::can_receive(const std::string& message) const {
  const bool takes_any = traffic.receives.empty() && traffic.sends.empty();
  return direction != model::Direction::Out && (takes_any || has(traffic.receives, message));
}

const Block* Blocks::find(const Element* element) const {
  const auto found = by_element.find(element);
  return found == by_element.end() ? nullptr : found->second;
}

const Block* Blocks::type_of(const Element& property) const { return find(type_or_self(property)); }

Elements Blocks::features_of(const Element& classifier) const {
  Elements features;
  for (const Element* child : classifier.children)
    if (child->is({"Port", "Property", "Operation", "Reception", "Connector"}) && child->role != "ownedEnd")
      features.push_back(child);
  if (const auto ends = association_ends.find(&classifier); ends != association_ends.end())
    append(features, ends->second);
  return features;
}

void add_blocks(Translation& t) {
  Blocks blocks;
  find_association_ends(t.document, blocks);
  find_connected(t.document, blocks);
  declare_all(t, blocks);

  std::vector<Block*> general_first;
  general_first.reserve(blocks.all.size());
  for (Block& block : blocks.all) general_first.push_back(&block);
  std::ranges::stable_sort(general_first, {}, [](const Block* block) { return block->lineage.size(); });
  for (Block* block : general_first) {
    choose_features(blocks, *block);
    add_ports(t, blocks, *block);
    add_properties(t, blocks, *block);
    redirect_replaced(blocks, *block);
    add_operations(t, *block);
    if (block->machine != nullptr && (block->base == nullptr || block->base->machine == nullptr))
      add_machine(t, *block);
    leave_open(*block);
  }
  for (Block& block : blocks.all) add_connectors(t, block);
  add_outermost(t, blocks);
  doubt_further_machines(t, blocks);
  for (Block& block : blocks.all) {
    Elements sources = block.lineage;
    append(sources, block.features);
    if (block.machine != nullptr) sources.push_back(block.machine);
    withhold_proofs_if_lossy(t, block.made, std::move(sources));
    t.file.components.push_back(std::move(block.made));
  }
}

} // namespace archec::xmi
