// Constants, types and messages.
#include "arche/write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::arche {
namespace {

using namespace model;
using syntax::print;
using syntax::print_string;
using syntax::print_value;

std::string spell_label(const Label& label) {
  return (can_be_quoted(label.name.text) ? spell_name(label.name) : print_string(label.name.text)) +
         (label.value ? " = " + print(*label.value) : "");
}

std::string spell_layout(const Field& field) {
  std::string text;
  if (field.start_bit) text += " at " + print_value(*field.start_bit);
  if (field.big_endian) text += *field.big_endian ? " big-endian" : " little-endian";
  if (field.scale) text += " scale " + print_value(*field.scale);
  if (field.offset) text += " offset " + print_value(*field.offset);
  if (field.when)
    text +=
        fmt::format(" when {} in {{ {} }}", spell_reference(field.when->selector), spell_values(field.when->values));
  return text;
}

std::string spell_roles(const Field& field) {
  std::string text;
  if (field.counter) text += " counter" + (field.counter_range ? " " + print(*field.counter_range) : "");
  if (field.checksum) text += " checksum " + spell_id(field.checksum->algorithm);
  if (field.checksum && field.checksum->data_id) text += " data-id " + print_value(*field.checksum->data_id);
  if (!field.invalid.empty()) text += " invalid " + spell_values(field.invalid);
  if (!field.unusable.empty()) text += " unusable " + print_string(field.unusable);
  return text;
}

void write_labels(Page& page, const std::vector<Label>& labels) {
  for (const Label& label : labels) {
    add_doc(page, label.doc);
    add_line(page, label.name.where, spell_label(label));
  }
}

/// In an extension, a field with no type is one that the message has already.
void write_field(Page& page, const Field& field) {
  add_doc(page, field.doc);
  const std::string head = spell_name(field.name) + (field.type.name.text.empty() ? "" : ": ") +
                           spell_type(field.type) + spell_layout(field) + spell_roles(field);
  if (field.labels.empty())
    add_line(page, field.name.where, head);
  else
    add_block(page, field.name.where, head + " labels", [&] { write_labels(page, field.labels); });
}

void write_body(Page& page, const std::string& head, const Message& message) {
  add_doc(page, message.doc);
  add_block(page, message.name.where, head, [&] {
    if (message.period) add_line(page, message.period->where, "period " + print(*message.period));
    if (message.tolerance) add_line(page, message.tolerance->where, "tolerance " + print(*message.tolerance));
    if (message.size) add_line(page, message.size->where, "size " + print(*message.size));
    if (!message.unusable.empty()) page.add("unusable " + print_string(message.unusable));
    for (const Field& field : message.fields) write_field(page, field);
  });
}

} // namespace

std::string spell_type(const TypeRef& type) {
  std::string text = type.name.text.empty() ? "" : spell_reference(type.name);
  for (const std::optional<Expr>& length : type.lengths) text += "[" + (length ? print(*length) : "") + "]";
  if (type.range) text += " in " + print(*type.range);
  if (type.unit) text += " unit " + print_string(*type.unit);
  return text;
}

std::string spell_variable(const Variable& variable) {
  return spell_name(variable.name) + (variable.type ? ": " + spell_type(*variable.type) : "") +
         (variable.initial ? " = " + print(*variable.initial) : "");
}

void write(Page& page, const Constant& constant) {
  add_doc(page, constant.doc);
  add_line(page, constant.name.where, "const " + spell_variable({constant.name, {}, constant.type, constant.value}));
}

void write(Page& page, const Enum& type) {
  add_doc(page, type.doc);
  add_block(page, type.name.where, "enum " + spell_variable({.name = type.name, .type = type.type}),
            [&] { write_labels(page, type.labels); });
}

void write(Page& page, const TypeAlias& alias) {
  add_doc(page, alias.doc);
  add_line(page, alias.name.where, fmt::format("type {} = {}", spell_name(alias.name), spell_type(alias.type)));
}

void write(Page& page, const Struct& type) {
  add_doc(page, type.doc);
  add_block(page, type.name.where, "struct " + spell_name(type.name), [&] {
    for (const Field& member : type.members) write_field(page, member);
  });
}

void write(Page& page, const Message& message) {
  const std::string same = message.same_as ? " = " + spell_reference(*message.same_as) : "";
  write_body(page, "message " + spell_name(message.name) + same, message);
}

void write_extension(Page& page, const Message& extension) {
  write_body(page, "extend message " + spell_reference(extension.name), extension);
}

} // namespace archec::arche
