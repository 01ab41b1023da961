// Types, constants and messages.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

namespace archec::sysml {
namespace {

using namespace model;
using Lengths = std::vector<std::optional<Expr>>;

/// A bound is a literal or a feature; nothing for any other length.
std::optional<std::string> spell_bound(const Scope& scope, const std::optional<Expr>& length) {
  if (!length) return "*";
  if (length->op == Op::Number && !length->value.is_real() && length->unit.empty()) return spell_number(length->value);
  const std::optional<Spelt> named = length->op == Op::Name ? spell_reference(scope, *length, {}) : std::nullopt;
  return named && !named->type.is_real ? std::optional(named->text) : std::nullopt;
}

std::string lengths_setting(const Lengths& lengths) {
  std::vector<std::string> texts;
  for (const std::optional<Expr>& length : lengths) texts.push_back(length ? setting(length) : spell_string("*"));
  return list_setting(texts);
}

Lines values_of(const Scope& scope, const TypeRef& type, bool with_lengths) {
  const bool has_ends = type.range && type.range->op == Op::Range;
  return tag(scope, "Values",
             {{"lengths", with_lengths ? lengths_setting(type.lengths) : ""},
              {"low", has_ends ? setting(type.range->operands[0]) : setting(type.range)},
              {"high", has_ends ? setting(type.range->operands[1]) : ""},
              {"unit", type.unit ? spell_string(*type.unit) : ""}});
}

Typed with_type_name(const Scope& scope, const char* joint, const Name& name) {
  if (const std::optional<std::string> known = spell_type_name(scope, name.text)) return {joint + *known};
  return {"", tag(scope, "Encoding", {{"type", spell_string(arche::spell_reference(name))}})};
}

Lines layout_of(const Scope& scope, const Field& field) {
  return tag(scope, "Layout",
             {{"startBit", setting(field.start_bit)},
              {"bigEndian", field.big_endian ? (*field.big_endian ? "true" : "false") : ""},
              {"scale", setting(field.scale)},
              {"offset", setting(field.offset)},
              {"selector", field.when ? spell_string(field.when->selector.text) : ""},
              {"selected", field.when ? setting(field.when->values) : ""},
              {"invalid", setting(field.invalid)},
              {"counter", field.counter_range ? setting(field.counter_range) : flag_setting(field.counter)},
              {"checksum", field.checksum ? spell_string(field.checksum->algorithm.text) : ""},
              {"dataId", field.checksum ? setting(field.checksum->data_id) : ""},
              {"unusable", text_setting(field.unusable)}});
}

void write_labels(codegen::Page& page, const std::vector<Label>& labels) {
  if (labels.empty()) return;
  arche::add_block(page, {}, "labels", [&] {
    for (const Label& label : labels) {
      arche::add_doc(page, label.doc);
      page.add(arche::spell_variable({.name = label.name, .initial = label.value}));
    }
  });
}

Lines write_fields(const Scope& scope, const std::vector<Field>& fields) {
  Lines lines;
  for (const Field& field : fields) {
    const Typed typed = with_type(scope, field.type);
    lines += element("attribute " + scope.name(field.name) + typed.suffix,
                     preamble(scope, field.name, field.doc) + typed.body + layout_of(scope, field) +
                         in_arche([&](codegen::Page& page) { write_labels(page, field.labels); }),
                     field.name.where);
  }
  return lines;
}

} // namespace

std::optional<std::string> spell_type_name(const Scope& scope, const std::string& name) {
  static const std::map<std::string, std::string> basic{
      {"bool", "Boolean"}, {"string", "String"}, {"duration", "DurationValue"}, {"f32", "f32"}, {"f64", "f64"}};
  if (const auto known = basic.find(name); known != basic.end()) return scope.library(known->second);
  if (is_integer_type(name)) return scope.library(*scope.all.integer_types.insert(name).first);
  const Directory& directory = scope.all.directory;
  const auto enumeration = directory.enums.find(scope.package, name);
  const auto alias = directory.aliases.find(scope.package, name);
  const auto structure = directory.structs.find(scope.package, name);
  // The three kinds share their names, and the one under the longest prefix is meant.
  std::optional<std::string> nearest;
  std::size_t longest = 0;
  const auto consider = [&](const auto& found) {
    if (!found || (nearest && found.package->unit->prefix.size() <= longest)) return;
    longest = found.package->unit->prefix.size();
    nearest = scope.reference(found->name, *found.package);
  };
  consider(enumeration);
  consider(alias);
  consider(structure);
  return nearest;
}

Typed with_type(const Scope& scope, const std::optional<TypeRef>& type) {
  if (!type) return {};
  Typed typed = with_type_name(scope, " : ", type->name);
  const auto bound = type->lengths.size() == 1 ? spell_bound(scope, type->lengths[0]) : std::nullopt;
  if (!type->lengths.empty()) typed.suffix += "[" + bound.value_or("*") + "] ordered nonunique";
  typed.body += values_of(scope, *type, !bound);
  return typed;
}

Typed with_count(const Scope& scope, const std::optional<Expr>& count) {
  if (!count) return {};
  if (const std::optional<std::string> bound = spell_bound(scope, count)) return {"[" + *bound + "]"};
  return {"[*]", tag(scope, "Values", {{"lengths", setting(count)}})};
}

Lines write(const Scope& scope, const Constant& constant) {
  const bool is_duration = !constant.type && constant.value.op == Op::Duration;
  const Typed typed = with_type(scope, is_duration ? TypeRef{.name = {"duration"}} : constant.type);
  const Typing expected = typing_of(scope, {constant.type ? &*constant.type : nullptr, &scope.package});
  return element("attribute " + scope.name(constant.name) + typed.suffix + " = " +
                     spell(scope, constant.value, expected).text,
                 preamble(scope, constant.name, constant.doc) + typed.body, constant.name.where);
}

Lines write(const Scope& scope, const Enum& type) {
  Lines body = preamble(scope, type.name, type.doc) +
               tag(scope, "Encoding", {{"type", type.type ? spell_string(arche::spell_type(*type.type)) : ""}});
  for (const Label& label : type.labels)
    body += element("enum " + scope.name(label.name),
                    preamble(scope, label.name, label.doc) + tag(scope, "Code", {{"value", setting(label.value)}}),
                    label.name.where);
  return element("enum def " + scope.name(type.name), body, type.name.where);
}

Lines write(const Scope& scope, const TypeAlias& alias) {
  const Typed typed = with_type_name(scope, " :> ", alias.type.name);
  return element("attribute def " + scope.name(alias.name) + typed.suffix,
                 preamble(scope, alias.name, alias.doc) + typed.body + values_of(scope, alias.type, true),
                 alias.name.where);
}

Lines write(const Scope& scope, const Struct& type) {
  return element("attribute def " + scope.name(type.name),
                 preamble(scope, type.name, type.doc) + write_fields(scope, type.members), type.name.where);
}

Lines write(const Scope& scope, const Message& message) {
  const std::string base =
      message.same_as ? " :> " + scope.reference(scope.all.directory.messages, *message.same_as) : "";
  const Lines settings = tag(scope, "Message",
                             {{"period", setting(message.period)},
                              {"tolerance", setting(message.tolerance)},
                              {"size", setting(message.size)},
                              {"unusable", text_setting(message.unusable)}});
  return element("item def " + scope.name(message.name) + base,
                 preamble(scope, message.name, message.doc) + settings + write_fields(scope, message.fields),
                 message.name.where);
}

} // namespace archec::sysml
