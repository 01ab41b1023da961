// Messages: what ports pass, and what is sent and accepted.
#include "native/data.hpp"

#include "names/library.hpp"

namespace archec::sysml {
namespace {

/// Whether `owner`'s features reach `port` through a `~`.
bool is_conjugated(Names& names, const Element& port, const Element& owner) {
  for (const Element* layer : names.lineage(port)) {
    if (layer == &owner) break;
    for (const Term& type : layer->types)
      if (const Element* definition = names.resolve(type, *layer->owner, layer))
        if (names.is_a(*definition, owner)) return type.conjugated;
  }
  return false;
}

} // namespace

Passage passage_of(Names& names, const Frame& feature) {
  const Elements& layers = names.lineage(*feature.element);
  const auto directed = std::ranges::find_if(layers, &Element::is_directed);
  if (directed == layers.end()) return {};
  Passage passage{!(*directed)->has("out"), !(*directed)->has("in")};
  const Element* owner = (*directed)->owner;
  for (const Frame* port = feature.outer; port != nullptr && port->element->kind == "port"; port = port->outer) {
    if (is_conjugated(names, *port->element, *owner)) std::swap(passage.in, passage.out);
    owner = port->element->owner;
  }
  return passage;
}

/// A feature with no definition names its message, so both ends of a flow must take one name.
void Data::join_flows() {
  for (const Element* flow : t_.all({"flow"})) {
    Elements features;
    for (const Term* end : ends_of(*flow)) {
      const Element* feature = t_.names.resolve(*end, *flow->owner);
      while (flows_from_.contains(feature)) feature = flows_from_[feature];
      if (feature != nullptr && feature->is_directed() && feature->kind != "port") features.push_back(feature);
    }
    if (features.size() == 2 && features[0] != features[1]) flows_from_[features[1]] = features[0];
  }
}

const Signal& Data::declare_signal(const Element& element, const Element* definition, const Name& name) {
  Signal made{.definition = definition};
  const Element& typed = definition != nullptr ? *definition : element;
  if (definition != nullptr && definition->kind != "enum") add_fields(*definition, made);
  try {
    if (made.features.empty())
      if (std::optional<model::TypeRef> type = type_of(t_.frames.make(typed, nullptr)))
        made.fields.push_back({.name = {"value", name.where}, .type = std::move(*type)});
  } catch (const Unfit& unfit) {
    t_.ledger.skip("content of a message", name, unfit.why);
  }
  made.wraps = made.features.empty() && !made.fields.empty();
  const std::string shape = name.text + ":" + (made.wraps ? made.fields[0].type.name.text : "");
  if (definition == nullptr && signals_by_shape_.contains(shape)) return *signals_by_shape_[shape];

  made.name = values_.claim(name, typed.owner);
  t_.file.messages.push_back({.name = made.name, .doc = text_of(typed).text, .fields = made.fields});
  const Signal& signal = signals_.emplace_back(std::move(made));
  if (definition == nullptr) signals_by_shape_[shape] = &signal;
  if (definition != nullptr && definition->kind != "part") t_.ledger.carry(*definition);
  return signal;
}

const Signal& Data::signal_of(const Element& element) {
  if (const auto known = signals_by_element_.find(&element); known != signals_by_element_.end()) return *known->second;
  const Deeper deeper(depth_, element.name.where);
  const Elements& layers = t_.names.lineage(element);
  const auto definition = std::ranges::find_if(layers, &Element::is_definition);
  const std::vector<const Term*> outside = t_.names.outside_generals(element);
  const Signal* signal = nullptr;
  if (definition != layers.end() && *definition != &element) {
    signal = &signal_of(**definition);
  } else if (definition != layers.end()) {
    signal = &declare_signal(element, &element, Namer::name_for(element));
  } else if (flows_from_.contains(&element)) {
    signal = &signal_of(*flows_from_[&element]);
  } else if (element.kind == "payload" && layers.size() > 1) { // `accept speed`, where that is a port's feature.
    signal = &signal_of(*layers[1]);
  } else {
    const bool has_missing_type = !outside.empty() && scalar_type(*outside[0]).empty() && outside[0]->text != "String";
    Name name = Namer::name_for(element);
    if (has_missing_type) name.text = model::as_name(outside[0]->text);
    signal = &declare_signal(element, nullptr, name);
  }
  return *(signals_by_element_[&element] = signal);
}

std::vector<const Signal*> Data::signals_of(const Element& element) {
  std::vector<const Signal*> all{&signal_of(element)};
  for (const Element* special : specialisations_[all[0]->definition]) all.push_back(&signal_of(*special));
  return all;
}

void Data::declare_interface(const Element& definition) {
  model::Interface made{interfaces_.claim(definition), text_of(definition).text};
  for (const Frame* feature : t_.frames.members(t_.frames.make(definition, nullptr))) {
    if (feature->element->kind == "port") t_.carry(*feature->element);
    const Passage passage = passage_of(t_.names, *feature);
    if (feature->element->kind == "port" || (!passage.in && !passage.out)) continue;
    t_.carry(*feature->element);
    for (const Signal* signal : signals_of(*feature->element)) {
      if (passage.in) made.receives.push_back(signal->name);
      if (passage.out) made.sends.push_back(signal->name);
    }
  }
  t_.file.interfaces.push_back(std::move(made));
  t_.ledger.carry(definition);
}

} // namespace archec::sysml
