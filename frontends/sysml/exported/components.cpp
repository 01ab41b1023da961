// Components, systems and their ports.
#include "exported/reader.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

template <class Thing>
void set_once(std::optional<Thing>& slot, Thing value, const Element& element) {
  if (slot) throw Unfit{fmt::format("a part has one {} at most", kind_of(element)), element.name.where};
  slot = std::move(value);
}

} // namespace

model::Component ExportReader::component(const Element& element) {
  model::Component made{.name = own_name(element), .doc = text_of(element).text, .satisfies = satisfies_[&element]};
  if (element.supersets.size() + element.types.size() > (element.is_definition() ? 1 : 0))
    throw Unfit{"a part def specialises one other at most, and a system none", element.name.where};
  if (!element.supersets.empty()) made.base = reference(element.supersets[0], *element.owner);
  each_child(element, [&](const Element& member) {
    const bool fits_a_system = member.is({"part", "connection", "rep"}) || member.role == "satisfy";
    return (element.is_definition() || fits_a_system) && read_member(member, made);
  });
  return made;
}

bool ExportReader::read_member(const Element& element, model::Component& component) {
  if (element.kind == "item" && is_marked(element, "Event"))
    component.events.push_back(own_name(element));
  else if (element.is_definition())
    return false;
  else if (is_arche(element))
    embedded_.members(element, component);
  else if (element.kind == "attribute")
    (element.has("constant") ? component.parameters : component.variables).push_back(variable(element));
  else if (element.kind == "port")
    component.ports.push_back(port(element));
  else if (element.kind == "part")
    component.parts.push_back(part(element));
  else if (element.kind == "connection" && !ledger_.is_carried(element))
    component.links.push_back({.item = link(element)});
  else if (element.kind == "requirement" && is_marked(element, "Contract"))
    read_contract(element, component.contract);
  else if (element.role == "satisfy")
    return read_satisfy(element, *file_);
  else if (element.role == "exhibit")
    set_once(component.machine, state(element), element);
  else
    return element.is({"action", "calc"}) && read_behaviour(element, component);
  return true;
}

bool ExportReader::read_behaviour(const Element& action, model::Component& component) {
  if (is_marked(action, "Protocol")) {
    set_once(component.protocol, protocol(action), action);
  } else if (!action.role.empty()) {
    return false;
  } else if (is_marked(action, "Init")) {
    std::ranges::move(block(action), std::back_inserter(component.init));
  } else if (is_marked(action, "Task")) {
    component.tasks.push_back({own_name(action), text_of(action).text, block(action)});
  } else if (is_marked(action, "Handler")) {
    const Element* accept = child_of(action, "accept");
    if (accept == nullptr || accept->value) throw Unfit{"a handler starts by accepting a message", action.name.where};
    ledger_.carry(*accept);
    component.handlers.push_back({trigger(*accept), block(action, accept)});
  } else {
    component.functions.push_back(function(action));
  }
  return true;
}

void ExportReader::read_items(const Element& port, std::vector<Name>& receives, std::vector<Name>& sends) {
  each_child(port, [&](const Element& item) {
    if (!item.is_usage({"item"}) || item.types.size() != 1 || !item.is_directed()) return false;
    if (!item.has("out")) receives.push_back(reference(item.types[0], *port.owner));
    if (!item.has("in")) sends.push_back(reference(item.types[0], *port.owner));
    return true;
  });
}

model::Port ExportReader::port(const Element& usage) {
  model::Port made{.name = own_name(usage),
                   .doc = text_of(usage).text,
                   .type = plain_setting(usage, "Port", "medium"),
                   .stale_after = setting(usage, "Port", "staleAfter"),
                   .satisfies = satisfies_[&usage]};
  if (usage.multiplicity) throw Unfit{"a port has no multiplicity", usage.multiplicity->least.span.where};
  read_items(usage, made.receives, made.sends);
  for (const Term& type : usage.types) {
    const Element* definition = names_.resolve(type, *usage.owner, &usage);
    const Name name = reference(type, definition != nullptr ? *usage.owner : usage);
    if (definition == nullptr || metadata_of(*definition, "PortType") == nullptr)
      (type.conjugated ? made.needs : made.provides).push_back(name);
    else if (type.conjugated || made.type)
      throw Unfit{"a port has one port type or medium, and does not conjugate it", type.span.where};
    else
      made.type = name;
  }
  const bool is_one_way = !usage.is_directed() && usage.types.empty() && made.receives.empty() != made.sends.empty();
  made.direction = usage.has("in") || (is_one_way && made.sends.empty()) ? model::Direction::In
                   : usage.has("out") || is_one_way                      ? model::Direction::Out
                                                                         : model::Direction::InOut;
  return made;
}

model::Interface ExportReader::interface(const Element& definition) {
  if (!definition.supersets.empty()) throw Unfit{"a port def specialises no other", definition.supersets[0].span.where};
  model::Interface made{own_name(definition), text_of(definition).text, plain_setting(definition, "Port", "medium")};
  read_items(definition, made.receives, made.sends);
  each_child(definition, [&](const Element& contract) {
    const bool is_contract = contract.kind == "requirement" && is_marked(contract, "Contract");
    if (is_contract) read_contract(contract, made.contract);
    return is_contract;
  });
  return made;
}

model::Part ExportReader::part(const Element& usage) {
  if (usage.types.size() != 1) throw Unfit{"a part needs one definition", usage.name.where};
  model::Part made{.name = own_name(usage),
                   .doc = text_of(usage).text,
                   .component = reference(usage.types[0], *usage.owner),
                   .satisfies = satisfies_[&usage]};
  if (std::vector<std::optional<Expr>> lengths = lengths_of(usage); !lengths.empty()) {
    if (lengths.size() > 1 || !lengths[0]) throw Unfit{"a part's multiplicity is one number", usage.name.where};
    made.count = std::move(lengths[0]);
  }
  each_child(usage, [&](const Element& given) {
    if (!given.is_usage({"attribute", ""}) || !given.value) return false;
    made.arguments.push_back(argument(own_name(given), expression(*given.value, *usage.owner)));
    return true;
  });
  return made;
}

model::Link ExportReader::link(const Element& connection) {
  const std::vector<const Term*> ends = ends_of(connection);
  if (ends.size() != 2) throw Unfit{"a connection has two ends", connection.name.where};
  for (const Element* end : connection.children)
    if (end->has("end")) ledger_.carry(*end);
  return {.where = connection.span.where,
          .from = path(*ends[0], *connection.owner),
          .to = path(*ends[1], *connection.owner),
          .both_ways = flag(connection, "Link", "bothWays").value_or(false),
          .latency = setting(connection, "Link", "latency"),
          .queue = setting(connection, "Link", "queue"),
          .lossy = flag(connection, "Link", "lossy").value_or(false)};
}

} // namespace archec::sysml
