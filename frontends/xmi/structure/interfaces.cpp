// What passes through a port: by its direction, or by the features and the interfaces of its type.
#include "structure/data.hpp"

#include "base/text.hpp"

namespace archec::xmi {
namespace {

void add(Traffic& traffic, const Traffic& more, bool reversed) {
  for (const Name& message : more.receives) add_once(reversed ? traffic.sends : traffic.receives, message);
  for (const Name& message : more.sends) add_once(reversed ? traffic.receives : traffic.sends, message);
}

/// SysML's default is both ways.
Traffic flowing(const std::vector<Name>& messages, const Element* flow) {
  const std::string direction = flow != nullptr ? lower_case(flow->value("direction")) : "";
  Traffic traffic;
  if (direction != "out") traffic.receives = messages;
  if (direction != "in") traffic.sends = messages;
  return traffic;
}

void add_service(Translation& t, const Element& feature, Traffic& traffic) {
  Traffic service;
  const Element* signature = feature.is("Reception") ? feature.one("signal") : &feature;
  if (signature == nullptr) return;
  t.ledger.take(feature);
  service.receives = messages_of(t, *signature);
  if (feature.is("Operation") && has_reply(feature)) service.sends.push_back(reply_of(t, feature));
  const Element* directed = t.ledger.take_stereotype(feature, "DirectedFeature");
  const std::string direction = directed != nullptr ? lower_case(directed->value("featureDirection")) : "";
  if (direction != "required") add(traffic, service, false);
  if (direction.ends_with("required")) add(traffic, service, true);
}

void add_features(Translation& t, const Element& type, Traffic& traffic) {
  for (const Element* feature : type.children) {
    if (const Element* flow = t.ledger.take_stereotype(*feature, "FlowProperty")) {
      const Element* item = feature->one("type");
      const std::string name = spelt(feature->name, item != nullptr ? spelt(item->name, "item") : "item");
      add(traffic, flowing(items_of(t, item, {name, feature->where}), flow), false);
      t.ledger.take_whole(*feature);
    } else if (feature->is({"Operation", "Reception"})) {
      add_service(t, *feature, traffic);
    } else if (feature->is("Port") && is_interface(type)) {
      add(traffic, port_of(t, *feature).second, false);
      t.ledger.skip(*feature, "ports do not nest in archec: its messages pass through the port around it");
    } else if (feature->is("Property") && is_interface(type)) {
      t.ledger.excuse(*feature, "an interface has only messages");
    }
  }
}

/// It provides the interfaces that it realises, and requires those that it uses.
void add_interfaces(Translation& t, const Element& type, Traffic& traffic) {
  Elements relations = t.dependencies[&type];
  append(relations, type.all("interfaceRealization"));
  for (const Element* relation : relations) {
    const Element* other = relation->one(relation->all("contract").empty() ? "supplier" : "contract");
    if (other == nullptr || !is_interface(*other) || relation->is({"Abstraction", "Dependency"})) continue;
    add(traffic, interface_of(t, *other).second, relation->is("Usage"));
    t.ledger.take(*relation);
  }
}

void adopt(Translation& t, const Element& type, bool provides, model::Port& port, Traffic& traffic) {
  const auto& [name, passing] = interface_of(t, type);
  if (!name.text.empty()) add_once(provides ? port.provides : port.needs, name);
  add(traffic, passing, !provides);
}

/// A port of such a type passes things of that type, and not the type's features.
bool is_item(Translation& t, const Element& type, const Element* flow) {
  if (type.is("Signal") || value_type(t, &type)) return true;
  const auto flows = [](const Element* feature) { return feature->stereotype("FlowProperty") != nullptr; };
  return flow != nullptr && !is_interface(type) && std::ranges::none_of(attributes_of(type), flows);
}

} // namespace

bool is_interface(const Element& element) {
  return !element.external && (element.is("Interface") || element.stereotype("InterfaceBlock") != nullptr ||
                               element.stereotype("FlowSpecification") != nullptr);
}

const std::pair<Name, Traffic>& interface_of(Translation& t, const Element& type) {
  const auto [known, is_new] = t.interfaces.try_emplace(&type);
  if (!is_new) return known->second;
  const Nested nested(t, type);
  Traffic traffic;
  for (const Element* layer : take_lineage(t, type)) {
    add_features(t, *layer, traffic);
    add_interfaces(t, *layer, traffic);
  }
  if (!is_interface(type) && traffic.receives.empty() && traffic.sends.empty()) return known->second;
  t.ledger.take(type);
  for (const char* stereotype : {"InterfaceBlock", "FlowSpecification"}) t.ledger.take_stereotype(type, stereotype);
  const Name name = t.interface_names.unique(type, "Interface");
  t.file.interfaces.push_back({.name = name,
                               .doc = is_interface(type) ? t.ledger.doc_of(type) : "",
                               .receives = traffic.receives,
                               .sends = traffic.sends});
  return known->second = {name, std::move(traffic)};
}

std::pair<model::Port, Traffic> port_of(Translation& t, const Element& element) {
  model::Port port{.doc = t.ledger.doc_of(element)};
  Traffic traffic;
  const Element* flow = t.ledger.take_stereotype(element, "FlowPort");
  const Element* type = element.one("type");
  const bool conjugated =
      element.value("isConjugated") == "true" || (flow != nullptr && flow->value("isConjugated") == "true");
  if (type != nullptr && is_item(t, *type, flow)) {
    add(traffic, flowing(items_of(t, type, {spelt(type->name, "item"), type->where}), flow), conjugated);
    port.receives = traffic.receives;
    port.sends = traffic.sends;
  } else if (type != nullptr && type->external) {
    t.ledger.loosen("type of a port", element, "it is in another file: the port takes any message");
  } else if (type != nullptr) {
    adopt(t, *type, !conjugated, port, traffic);
  }
  for (const Element* interface : element.all("provided")) adopt(t, *interface, true, port, traffic);
  for (const Element* interface : element.all("required")) adopt(t, *interface, false, port, traffic);

  Traffic ways = traffic;
  if (ways.receives.empty() && ways.sends.empty()) add(ways, flowing({Name()}, flow), conjugated);
  port.direction = ways.sends.empty()      ? model::Direction::In
                   : ways.receives.empty() ? model::Direction::Out
                                           : model::Direction::InOut;
  return {std::move(port), std::move(traffic)};
}

} // namespace archec::xmi
