// A block's ports, parts and values.
#include "code/code.hpp"
#include "structure/block.hpp"
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

constexpr std::int64_t most_parts = 4096;

/// An unnamed feature goes by its type, as on a diagram.
Name name_for(Block& block, const Element& feature, const std::string& otherwise) {
  const Element* type = feature.one("type");
  return block.members.names.unique(feature, type != nullptr ? spelt(type->name, otherwise) : otherwise);
}

std::string with_origin(const Block& block, const Element& feature, const std::string& doc) {
  if (feature.parent == block.element || std::ranges::count(block.lineage, feature.parent) == 0) return doc;
  return doc + (doc.empty() ? "" : "\n") + "Inherited from " + spelt(feature.parent->name) + ".";
}

/// A reference is a part too if connectors need it to be.
bool is_part(const Blocks& blocks, const Element& property) {
  return property.is("Property") && blocks.type_of(property) != nullptr &&
         property.stereotype("FlowProperty") == nullptr &&
         (property.value("aggregation") == "composite" || blocks.connected.contains(&property) ||
          property.parent->is("Collaboration"));
}

bool contains_itself(const Blocks& blocks, const Element& part) {
  std::set<const Element*> seen;
  for (Elements open{&part}; !open.empty();) {
    const Block& type = *blocks.type_of(*open.back());
    open.pop_back();
    for (const Element* layer : type.lineage)
      for (const Element* inner : seen.insert(layer).second ? blocks.features_of(*layer) : Elements()) {
        if (inner == &part) return true;
        if (is_part(blocks, *inner)) open.push_back(inner);
      }
  }
  return false;
}

/// A composition says nothing that its part does not.
void take_association(Translation& t, const Element& part) {
  const Element* association = part.parent->is("Association") ? part.parent : part.one("association");
  if (association != nullptr && association->is("Association")) t.ledger.take_whole(*association);
}

void add_part(Translation& t, const Blocks& blocks, Block& block, const Element& property) {
  const std::int64_t count = multiplicity_of(property).most;
  if (count == 0 || count > most_parts) return t.ledger.skip(property, "an array has from 1 to 4,096 parts");
  if (contains_itself(blocks, property)) return t.ledger.skip(property, "the part would contain itself");
  const Block& type = *blocks.type_of(property);
  model::Part& part = block.made.parts.emplace_back(name_for(block, property, "part"));
  part.doc = with_origin(block, property, t.ledger.doc_of(property));
  part.component = {type.made.name.text, property.where};
  part.satisfies = satisfied_by(t, property);
  if (count > 1) part.count = integer(count, property.where);
  block.members.part_for[&property] = block.members.parts.size();
  block.members.parts.push_back({part.name.text, &type, static_cast<std::size_t>(count)});
  t.ledger.take(property);
  t.ledger.take_stereotype(property, "PartProperty");
  take_multiplicity(t, property);
  take_association(t, property);
  if (property.value("aggregation") != "composite" && !property.parent->is("Collaboration"))
    t.ledger.lose("sharing of a reference", property, "connectors end at it: it is a part of its own");
}

void add_value(Translation& t, Block& block, const Element& property) {
  std::optional<model::TypeRef> type = take_typed(t, property);
  if (!type) return;
  model::Variable variable{name_for(block, property, "value"), t.ledger.doc_of(property), std::move(type)};
  if (const Element* given = property.one("defaultValue")) {
    variable.initial = expression_of(t, *given);
    if (variable.initial || code_of(*given).text.empty()) t.ledger.take_whole(*given);
    t.ledger.excuse(*given, "it is no constant of its property's type: the variable starts at zero");
  }
  t.ledger.take_stereotype(property, "ValueProperty");
  if (t.ledger.take_stereotype(property, "FlowProperty") != nullptr)
    t.ledger.lose("flow of a property", property, "in its own block it is a variable, which no port reads or writes");
  if (property.value("isDerived") == "true")
    t.ledger.lose("derivation of a property", property, "it is a variable, which nothing keeps up to date");
  for (const Name& id : satisfied_by(t, property)) add_once(block.made.satisfies, id);
  if (!variable.initial) block.unset.push_back(variable);
  const bool is_fixed = property.value("isReadOnly") == "true" && variable.initial;
  (is_fixed ? block.made.parameters : block.made.variables).push_back(std::move(variable));
}

} // namespace

void add_ports(Translation& t, const Blocks& blocks, Block& block) {
  Members& members = block.members;
  for (const Element* element : block.features) {
    if (!element->is("Port")) continue;
    auto [port, traffic] = port_of(t, *element);
    port.name = name_for(block, *element, "port");
    port.doc = with_origin(block, *element, port.doc);
    port.satisfies = satisfied_by(t, *element);
    members.port_for[element] = members.ports.size();
    members.ports.push_back({port.name.text, port.direction, std::move(traffic)});
    block.made.ports.push_back(std::move(port));
    t.ledger.take(*element);
    for (const char* stereotype : {"ProxyPort", "FullPort"}) t.ledger.take_stereotype(*element, stereotype);
    for (const char* role : {"lowerValue", "upperValue"})
      for (const Element* bound : element->all(role)) t.ledger.take_whole(*bound);
    if (const Multiplicity count = multiplicity_of(*element); count.most != 1 || !count.bounded)
      t.ledger.lose("multiplicity of a port", *element, "archec has no arrays of ports: there is one");
  }
  if (members.direct_port || !blocks.connected_directly.contains(block.element)) return;
  members.direct_port = members.ports.size();
  members.ports.push_back({members.names.unique("direct")});
  block.made.ports.push_back({.name = {members.ports.back().name, block.element->where},
                              .doc = "Added for the connectors that end at the block itself.",
                              .direction = model::Direction::InOut});
}

void add_properties(Translation& t, const Blocks& blocks, Block& block) {
  for (const Element* property : block.features) {
    if (!property->is("Property")) continue;
    const Element* type = property->one("type");
    if (is_part(blocks, *property))
      add_part(t, blocks, block, *property);
    else if (blocks.find(type) != nullptr)
      t.ledger.excuse(*property, "it only refers to a block, and archec has no references");
    else
      add_value(t, block, *property);
  }
}

} // namespace archec::xmi
