// The data that a file declares whether or not it uses it, and its constants and functions.
#include "native/data.hpp"

#include "native/values.hpp"

namespace archec::sysml {

Data::Data(Translation& t) : t_(t) {
  for (const char* name : {"bool", "i64", "f64", "duration", "string"}) types_.reserve(name);
  for (const char* name :
       {"msg", "send", "raise", "goto", "print", "min", "max", "abs", "sqrt", "clamp", "len", "index"})
    values_.reserve(name);
  for (const Element* feature : t.all({"attribute", "item", ""}))
    if (!feature->is_definition() && feature->owner->kind != "package") feature_names_.insert(feature->name.text);
  for (const Element* definition : t.all({"item", "attribute"}))
    for (const Element* general : t.names.lineage(*definition))
      if (definition->is_definition() && general != definition) specialisations_[general].push_back(definition);
  join_flows();
}

void Data::declare_all() {
  std::set<const Element*> attribute_types;
  for (const Element* attribute : t_.all({"attribute", ""}))
    if (!attribute->is_definition() && !attribute->is_directed())
      for (const Element* type : t_.names.generals(*attribute)) attribute_types.insert(type);
  for (const Element* element : t_.all({"item", "attribute", "enum", "calc", ""})) {
    try {
      if (element->is_definition() && element->kind == "item")
        signal_of(*element);
      else
        declare(*element);
    } catch (const Unfit& unfit) {
      if (element->is_definition() && element->kind == "attribute" && !attribute_types.contains(element))
        signal_of(*element); // One with nothing in it is how SysML declares a signal.
      else
        t_.ledger.skip(*element, unfit.why);
    }
  }
  for (const Element* port : t_.all({"port"}))
    if (port->is_definition()) declare_interface(*port);
}

void Data::declare(const Element& element) {
  if (element.kind == "calc" && (element.is_definition() || element.owner->kind == "package")) {
    function(element);
  } else if (!element.is_definition() || element.kind.empty()) {
    if (element.owner->kind == "package" && (element.kind == "attribute" || element.value)) constant(element);
  } else if (definition_of(element) != nullptr) {
    declared_type(element);
  } else if (std::optional<model::TypeRef> type = scalar_of(element); type && element.kind != "enum") {
    t_.file.aliases.push_back({types_.claim(element), text_of(element).text, std::move(*type)});
    t_.ledger.carry(element);
  } else {
    throw Unfit{"it does not say what its values are"};
  }
}

Name Data::constant(const Element& attribute) {
  return once(attribute, [&] {
    const Frame& frame = t_.frames.make(attribute, nullptr);
    const Given given = t_.frames.value_of(frame);
    if (!given || !given.is_fixed) throw Unfit{"it has no fixed value"};
    model::Constant made{.doc = text_of(attribute).text, .type = type_of(frame)};
    made.value = Values(t_, *this).of(*given.value, given.site);
    // In Arche, a variable or a field of its name would hide it.
    if (feature_names_.contains(attribute.name.text)) values_.reserve(attribute.name.text);
    made.name = values_.claim(attribute);
    return t_.file.constants.emplace_back(std::move(made)).name;
  });
}

Name Data::function(const Element& calculation) {
  return once(calculation, [&] {
    const Frame& frame = t_.frames.make(calculation, nullptr);
    model::Function made{.doc = text_of(calculation).text};
    if (calculation.kind == "constraint") made.result = {.name = {"bool", calculation.name.where}};
    Given result = t_.frames.value_of(frame);
    for (const Frame* member : t_.frames.members(frame)) {
      const Element& feature = *member->element;
      if (feature.has("in"))
        made.parameters.push_back({Namer::name_for(feature), text_of(feature).text, type_of(*member)});
      if (feature.has("in") && !made.parameters.back().type) throw Unfit{"a parameter has no type that archec knows"};
      if (feature.has("return")) made.result = type_of(*member);
      if (feature.has("return") && !result) result = t_.frames.value_of(*member);
      if (!feature.is_annotation() && !feature.is({"attribute", ""})) throw Unfit{"it is more than an expression"};
    }
    if (!result || !made.result) throw Unfit{"it has no result, or none of a type that archec knows"};
    const auto parameter = [&](const Frame& feature, Location where) {
      const bool is_own = feature.outer == &frame && feature.element->has("in");
      return is_own ? std::optional(named({Namer::name_for(*feature.element).text, where})) : std::nullopt;
    };
    made.body.push_back({.kind = model::Action::Kind::Return,
                         .where = result.value->span.where,
                         .operands = {Values(t_, *this, parameter).of(*result.value, result.site)}});
    made.name = values_.claim(calculation);
    t_.ledger.carry_all(calculation);
    return t_.file.functions.emplace_back(std::move(made)).name;
  });
}

} // namespace archec::sysml
