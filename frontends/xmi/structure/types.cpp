// Primitive types, enumerations, and data types.
#include "structure/data.hpp"

#include "base/text.hpp"

namespace archec::xmi {
namespace {

using MaybeType = std::optional<model::TypeRef>;

constexpr std::int64_t longest_array = 4096;

/// By the names that UML, SysML, C and Java give them. An empty one is known, and is not for a variable.
std::optional<std::string> primitive(const Element& type) {
  static const std::map<std::string, const char*> types{
      {"boolean", "bool"}, {"bool", "bool"},  {"integer", "i64"}, {"int", "i32"},    {"unlimitednatural", "u64"},
      {"natural", "u64"},  {"long", "i64"},   {"short", "i16"},   {"byte", "i8"},    {"unsigned_int", "u32"},
      {"real", "f64"},     {"double", "f64"}, {"float", "f32"},   {"number", "f64"}, {"duration", "duration"},
      {"uint8", "u8"},     {"uint16", "u16"}, {"uint32", "u32"},  {"uint64", "u64"}, {"int8", "i8"},
      {"int16", "i16"},    {"int32", "i32"},  {"int64", "i64"},   {"string", ""},    {"void", ""},
      {"char", ""},        {"date", ""},      {"complex", ""}};
  std::string name = lower_case(type.name);
  for (const std::string_view ending : {"_t", "_packageableelement"})
    if (name.ends_with(ending)) name.erase(name.size() - ending.size());
  const auto known = types.find(name);
  return known == types.end() ? std::nullopt : std::optional<std::string>(known->second);
}

MaybeType enumeration(Translation& t, const Element& type) {
  model::Enum made{.doc = t.ledger.doc_of(type)};
  Names labels;
  for (const Element* layer : take_lineage(t, type)) {
    for (const Element* literal : layer->all("ownedLiteral")) {
      model::Label& label = made.labels.emplace_back(labels.unique(*literal, "unnamed"), t.ledger.doc_of(*literal));
      t.ledger.take(*literal);
      const Element* given = literal->one("specification");
      std::size_t number = 0;
      if (given == nullptr || !given->is("LiteralInteger") || t.rejected.has(*given)) continue;
      if (!given->value("value").empty() && read_all(given->value("value"), number) != std::errc()) continue;
      label.value = model::signed_number(Value::unsigned_integer(number), false, given->where);
      t.ledger.take(*given);
    }
  }
  if (made.labels.empty()) return std::nullopt;
  made.name = t.type_names.unique(type, "Enumeration");
  return model::TypeRef{t.file.enums.emplace_back(std::move(made)).name};
}

MaybeType structure(Translation& t, const Element& type) {
  take_lineage(t, type);
  std::vector<model::Field> members = fields_of(t, attributes_of(type));
  if (members.empty()) return std::nullopt;
  t.file.structs.push_back({t.type_names.unique(type, "DataType"), t.ledger.doc_of(type), std::move(members)});
  return model::TypeRef{t.file.structs.back().name};
}

/// A value type that specialises no primitive is a quantity, such as a mass.
MaybeType scalar(Translation& t, const Element& type) {
  for (const Element* layer : take_lineage(t, type))
    if (const std::optional<std::string> name = primitive(*layer))
      return name->empty() ? MaybeType() : model::TypeRef{{*name, type.where}};
  const bool is_quantity = type.external ? type.is("DataType") : type.stereotype("ValueType") != nullptr;
  return is_quantity ? MaybeType(model::TypeRef{{"f64", type.where}}) : std::nullopt;
}

std::string why_not_held(const Element& typed) {
  const Element* type = typed.one("type");
  if (type == nullptr) return "it has no type";
  if (type->external && !primitive(*type)) return "its type is in another file";
  return "archec has no values of its type";
}

} // namespace

void add_data(Translation& t) {
  for (const Element* type : t.document.of_kind({"Enumeration", "DataType", "PrimitiveType"})) value_type(t, type);
  for (const Element* signal : t.document.of_kind({"Signal"})) {
    message_of(t, *signal);
    for (const Element* general : lineage_of(*signal))
      if (general != signal) t.special_signals[general].push_back(signal);
  }
  for (const Element& element : t.document.elements)
    if (is_interface(element)) interface_of(t, element);
}

MaybeType value_type(Translation& t, const Element* type) {
  if (type == nullptr || (!type->external && !type->is({"Enumeration", "DataType", "PrimitiveType"})))
    return std::nullopt;
  const auto [known, is_new] = t.types.try_emplace(type); // While this is empty, a type cannot hold itself.
  if (!is_new) return known->second;
  const Nested nested(t, *type);
  known->second = type->is("Enumeration")        ? enumeration(t, *type)
                  : attributes_of(*type).empty() ? scalar(t, *type)
                                                 : structure(t, *type);
  t.ledger.excuse(*type, "it holds no number, truth value or literal");
  t.ledger.take_stereotype(*type, "ValueType");
  if (known->second) t.ledger.take(*type);
  return known->second;
}

MaybeType take_typed(Translation& t, const Element& typed) {
  MaybeType type = value_type(t, typed.one("type"));
  if (const Element* given = typed.one("defaultValue"); typed.one("type") == nullptr && given != nullptr &&
                                                        given->is({"LiteralBoolean", "LiteralInteger", "LiteralReal"}))
    type = model::TypeRef{{*primitive({.name = given->kind.substr(std::string_view("Literal").size())})}};
  const Multiplicity count = multiplicity_of(typed);
  if (!type || !count.bounded || count.most == 0 || count.most > longest_array) {
    t.ledger.excuse(typed, type ? "its multiplicity gives no length for an array" : why_not_held(typed));
    return std::nullopt;
  }
  type->name.where = typed.where;
  if (count.most > 1) type->lengths.emplace_back(integer(count.most, typed.where));
  t.ledger.take(typed);
  take_multiplicity(t, typed);
  return type;
}

std::vector<model::Field> fields_of(Translation& t, const Elements& typed) {
  std::vector<model::Field> fields;
  Names names;
  for (const Element* each : typed) {
    if (MaybeType type = take_typed(t, *each))
      fields.push_back({names.unique(*each, "value"), t.ledger.doc_of(*each), std::move(*type)});
    if (const Element* given = each->one("defaultValue")) t.ledger.excuse(*given, "a field that is left out is zero");
  }
  return fields;
}

Elements attributes_of(const Element& classifier) {
  Elements attributes;
  for (const Element* layer : lineage_of(classifier)) append(attributes, layer->all("ownedAttribute"));
  return attributes;
}

Elements take_lineage(Translation& t, const Element& classifier) {
  for (const Element* generalization : classifier.all("generalization")) {
    const Element* general = generalization->one("general");
    if (general != nullptr && (!general->external || primitive(*general))) t.ledger.take(*generalization);
    t.ledger.excuse(*generalization, "what it inherits from is in another file");
  }
  return lineage_of(classifier);
}

void take_multiplicity(Translation& t, const Element& element) {
  for (const char* role : {"lowerValue", "upperValue"})
    for (const Element* bound : element.all(role)) t.ledger.take_whole(*bound);
  if (multiplicity_of(element).is_fixed()) return;
  const char* why = "archec needs one number: it takes the upper bound, or for `*` the lower one and at least 1";
  if (value_type(t, element.one("type")))
    t.ledger.loosen("range of a multiplicity", element, why);
  else
    t.ledger.lose("range of a multiplicity", element, why);
}

} // namespace archec::xmi
