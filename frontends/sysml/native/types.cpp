// Enums, structs and the library's scalars.
#include "native/data.hpp"

#include "names/library.hpp"

#include <fmt/core.h>
#include <limits>

namespace archec::sysml {

std::optional<std::int64_t> Data::bound(const Term& term, const Site& site, int depth) {
  if (term.kind == Term::Kind::Number && !number(term).value.is_real()) return number(term).value.as_integer();
  const Frame* feature = term.is_path() && depth < 20 ? t_.frames.find(term, site) : nullptr;
  const Given given = feature != nullptr ? t_.frames.value_of(*feature) : Given();
  return given ? bound(*given.value, given.site, depth + 1) : std::nullopt;
}

const Element* Data::multiplicity_of(const Element& feature) {
  for (const Element* layer : t_.names.lineage(feature))
    if (layer->multiplicity && t_.names.stands_for(feature, *layer)) return layer;
  return nullptr;
}

Elements Data::attributes_of(const Element& definition) {
  Elements found;
  for (const Element* member : t_.names.members(definition))
    if (member->is_usage({"attribute", "item", "part", ""})) found.push_back(member);
  return found;
}

std::optional<model::TypeRef> Data::scalar_of(const Element& element) {
  for (const Term* general : t_.names.outside_generals(element)) {
    if (general->text == "String") throw Unfit{"archec's variables and messages hold no text", general->span.where};
    const Location where = element.name.where;
    model::TypeRef type{.name = {std::string(scalar_type(*general)), where}};
    if (type.name.text.empty()) continue;
    if (is_among(general->text, {"Natural", "Positive"}))
      type.range = operation(Op::Range, where,
                             {integer(general->text == "Natural" ? 0 : 1, where),
                              integer(std::numeric_limits<std::int64_t>::max(), where)});
    return type;
  }
  return std::nullopt;
}

const Element* Data::definition_of(const Element& feature) {
  for (const Element* layer : t_.names.lineage(feature)) {
    if (!layer->is_definition() || !layer->is({"enum", "attribute", "item", "part"})) continue;
    const bool has_labels = std::ranges::any_of(layer->children, [](const Element* label) {
      return label->is({"enum", ""}) && !label->name.text.empty() && !label->value;
    });
    return (layer->kind == "enum" ? has_labels : !attributes_of(*layer).empty()) ? layer : nullptr;
  }
  return nullptr;
}

std::optional<model::TypeRef> Data::type_of(const Frame& feature) {
  const Element& element = *feature.element;
  const Element* definition = definition_of(element);
  std::optional<model::TypeRef> type =
      definition != nullptr ? model::TypeRef{.name = {declared_type(*definition).text, element.name.where}}
                            : scalar_of(element);
  const Element* counted = multiplicity_of(element);
  if (!type || counted == nullptr) return type;
  const auto& [least, most] = *counted->multiplicity;
  const std::optional<std::int64_t> length = bound(least, {counted->owner, feature.outer});
  if (!length || (most && bound(*most, {counted->owner, feature.outer}) != length))
    throw Unfit{"archec's arrays have one fixed length", least.span.where};
  if (length != 1) type->lengths.emplace_back(integer(*length, element.name.where));
  return type;
}

bool Data::has_member(const model::TypeRef& type, const Element& attribute) const {
  const auto text = [](const auto& declaration) { return declaration.name.text; };
  const auto whole = std::ranges::find(t_.file.structs, type.name.text, text);
  return whole != t_.file.structs.end() && attribute.is_usage({"attribute", "item", "part", ""}) &&
         std::ranges::count(whole->members, Namer::name_for(attribute).text, text) > 0;
}

Name Data::declare_enum(const Element& definition) {
  model::Enum made{types_.claim(definition), text_of(definition).text};
  Namer labels;
  for (const Element* label : children_of(definition, {"enum", ""})) {
    if (label->value || label->name.text.empty()) throw Unfit{"some of its values have no name", label->span.where};
    made.labels.push_back({labels.claim(Namer::name_for(*label)), text_of(*label).text});
    t_.ledger.carry(*label);
  }
  return t_.file.enums.emplace_back(std::move(made)).name;
}

void Data::add_fields(const Element& definition, Signal& signal) {
  const Frame& whole = t_.frames.make(definition, nullptr);
  for (const Element* attribute : attributes_of(definition)) {
    std::string& field = signal.features.emplace_back(attribute, "").second;
    t_.attempt(*attribute, [&] {
      if (attribute->has("ref") && attribute->kind != "attribute")
        throw Unfit{"a message holds values, and no references"};
      std::optional<model::TypeRef> type = type_of(t_.frames.make(*attribute, &whole));
      if (!type) throw Unfit{"its type does not say what its values are"};
      signal.fields.push_back({Namer::name_for(*attribute), text_of(*attribute).text, std::move(*type)});
      field = signal.fields.back().name.text;
    });
  }
}

Name Data::declared_type(const Element& definition) {
  return once(definition, [&] {
    if (definition.kind == "enum") return declare_enum(definition);
    Signal shape;
    add_fields(definition, shape);
    if (shape.fields.empty())
      throw Unfit{fmt::format("archec can hold none of the attributes of `{}`", definition.name.text)};
    t_.file.structs.push_back({types_.claim(definition), text_of(definition).text, std::move(shape.fields)});
    return t_.file.structs.back().name;
  });
}

} // namespace archec::sysml
