// Constants, types and messages.
#include "exported/reader.hpp"

namespace archec::sysml {

std::vector<std::optional<Expr>> ExportReader::lengths_of(const Element& element) {
  std::vector<std::optional<Expr>> lengths;
  for (const Term* length : settings(element, "Values", "lengths"))
    lengths.push_back(length->text == "*" ? std::nullopt : std::optional(setting_value(*length)));
  if (!lengths.empty() || !element.multiplicity) return lengths;
  const auto& [least, most] = *element.multiplicity;
  if (most) throw Unfit{"a multiplicity is one number here", least.span.where};
  return {least.span.text == "[*]" ? std::nullopt : std::optional(expression(least, *element.owner))};
}

std::optional<model::TypeRef> ExportReader::type_of(const Element& element, const std::vector<Term>& types) {
  static const std::map<std::string_view, std::string_view> standard = {
      {"Boolean", "bool"}, {"String", "string"}, {"DurationValue", "duration"}, {"Integer", "i64"}, {"Real", "f64"}};
  model::TypeRef type;
  if (types.size() > 1) throw Unfit{"it has more than one type", types[1].span.where};
  if (!types.empty()) {
    type.name = reference(types[0], *element.owner);
    if (names_.resolve(types[0], *element.owner) == nullptr && standard.contains(type.name.text))
      type.name.text = standard.at(type.name.text);
  } else if (std::optional<Name> name = plain_setting(element, "Encoding", "type")) {
    type.name = std::move(*name);
  } else {
    return std::nullopt;
  }
  if (element.kind != "enum") type.lengths = lengths_of(element);
  type.range = setting(element, "Values", "low");
  if (std::optional<Expr> high = setting(element, "Values", "high")) {
    if (!type.range) throw Unfit{"`high` needs a `low`", high->where};
    type.range = operation(Op::Range, type.range->where.through(high->where), {*type.range, *high});
  }
  if (const std::optional<Name> unit = plain_setting(element, "Values", "unit")) type.unit = unit->text;
  return type;
}

model::Variable ExportReader::variable(const Element& attribute) {
  model::Variable made{own_name(attribute), text_of(attribute).text, type_of(attribute, attribute.types)};
  if (attribute.value) made.initial = expression(*attribute.value, *attribute.owner);
  return made;
}

void ExportReader::read_layout(const Element& attribute, model::Field& field) {
  const auto layout = [&](std::string_view key) { return setting(attribute, "Layout", key); };
  const auto values = [&](std::string_view key) {
    std::vector<Expr> all;
    for (const Term* item : settings(attribute, "Layout", key)) all.push_back(setting_value(*item));
    return all;
  };
  field.start_bit = layout("startBit");
  field.big_endian = flag(attribute, "Layout", "bigEndian");
  field.scale = layout("scale");
  field.offset = layout("offset");
  field.invalid = values("invalid");
  if (std::optional<Name> selector = plain_setting(attribute, "Layout", "selector"))
    field.when = {std::move(*selector), values("selected")};
  if (std::optional<Expr> counter = layout("counter")) {
    field.counter = counter->op != Op::Bool || counter->value.is_true();
    if (counter->op != Op::Bool) field.counter_range = std::move(counter);
  }
  if (std::optional<Name> algorithm = plain_setting(attribute, "Layout", "checksum"))
    field.checksum = {std::move(*algorithm), layout("dataId")};
  field.unusable = plain_setting(attribute, "Layout", "unusable").value_or(Name()).text;
}

model::Field ExportReader::field(const Element& attribute) {
  std::optional<model::TypeRef> type = type_of(attribute, attribute.types);
  if (!type) throw Unfit{"a field needs a type", attribute.name.where};
  if (attribute.value) throw Unfit{"a field has no value of its own", attribute.value->span.where};
  model::Field made{own_name(attribute), text_of(attribute).text, std::move(*type)};
  read_layout(attribute, made);
  each_child(attribute, [&](const Element& rep) {
    if (is_arche(rep)) embedded_.labels(rep, made.labels);
    return is_arche(rep);
  });
  return made;
}

std::vector<model::Field> ExportReader::fields(const Element& definition) {
  std::vector<model::Field> all;
  each_child(definition, [&](const Element& attribute) {
    if (attribute.is_usage({"attribute"})) all.push_back(field(attribute));
    return attribute.is_usage({"attribute"});
  });
  return all;
}

model::Enum ExportReader::enumeration(const Element& definition) {
  model::Enum made{own_name(definition), text_of(definition).text, type_of(definition, {})};
  each_child(definition, [&](const Element& label) {
    if (!label.is_usage({"enum", ""}) || label.value || label.name.text.empty()) return false;
    made.labels.push_back({own_name(label), text_of(label).text, setting(label, "Code", "value")});
    return true;
  });
  return made;
}

model::Message ExportReader::message(const Element& definition) {
  model::Message made{.name = own_name(definition),
                      .doc = text_of(definition).text,
                      .period = setting(definition, "Message", "period"),
                      .tolerance = setting(definition, "Message", "tolerance"),
                      .size = setting(definition, "Message", "size"),
                      .fields = fields(definition),
                      .unusable = plain_setting(definition, "Message", "unusable").value_or(Name()).text};
  if (!definition.supersets.empty()) made.same_as = reference(definition.supersets[0], *definition.owner);
  return made;
}

bool ExportReader::read_data(const Element& element, model::File& file) {
  if (element.is_usage({"attribute"}) && element.value) {
    model::Variable constant = variable(element);
    file.constants.push_back({constant.name, constant.doc, constant.type, *constant.initial});
  } else if (!element.is_definition() || !element.is({"enum", "item", "attribute"})) {
    return false;
  } else if (element.kind == "enum") {
    file.enums.push_back(enumeration(element));
  } else if (element.kind == "item") {
    file.messages.push_back(message(element));
  } else if (std::optional<model::TypeRef> type = type_of(element, element.supersets)) {
    file.aliases.push_back({own_name(element), text_of(element).text, std::move(*type)});
  } else {
    file.structs.push_back({own_name(element), text_of(element).text, fields(element)});
  }
  return true;
}

} // namespace archec::sysml
