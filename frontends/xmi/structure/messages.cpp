// Signals, calls, replies and the things that flow.
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

/// An operation of a class and that of its interface are one message, and so are flows of one name and type.
Name declared(Translation& t, model::Message message, bool is_its_own = false) {
  std::string key = message.name.text;
  for (const model::Field& field : message.fields)
    key += "\n" + field.name.text + "\n" + field.type.name.text +
           (field.type.lengths.empty() ? "" : field.type.lengths[0]->text);
  if (const auto known = t.messages.find(key); known != t.messages.end() && !is_its_own) return known->second;
  const std::string wanted = message.name.text;
  message.name.text = t.message_names.unique(wanted);
  t.messages.emplace(key, message.name);
  if (is_its_own) t.messages.emplace(wanted, message.name);
  return t.file.messages.emplace_back(std::move(message)).name;
}

bool is_void(const Element& parameter) {
  return parameter.one("type") != nullptr && parameter.one("type")->name == "void";
}

Elements parameters_of(const Element& operation, bool going_back) {
  Elements parameters;
  for (const Element* parameter : operation.all("ownedParameter")) {
    const std::string& direction = parameter->value("direction");
    if (!is_void(*parameter) && (direction == "inout" || going_back == (direction == "out" || direction == "return")))
      parameters.push_back(parameter);
  }
  return parameters;
}

} // namespace

Name message_of(Translation& t, const Element& signature) {
  const Name name{spelt(signature.name, signature.is("Operation") ? "call" : "signal"), signature.where};
  t.ledger.take(signature);
  for (const Element* parameter : signature.all("ownedParameter"))
    if (is_void(*parameter)) t.ledger.take(*parameter);
  if (signature.is("Operation"))
    return declared(t, {.name = name, .fields = fields_of(t, parameters_of(signature, false))});
  if (const auto known = t.signals.find(&signature); known != t.signals.end()) return known->second;
  take_lineage(t, signature);
  if (signature.external) t.ledger.loosen("attributes of a signal", signature, "the signal is in another file");
  return t.signals[&signature] = declared(
             t, {.name = name, .doc = t.ledger.doc_of(signature), .fields = fields_of(t, attributes_of(signature))},
             true);
}

std::vector<Name> messages_of(Translation& t, const Element& signature) {
  std::vector<Name> messages{message_of(t, signature)};
  for (const Element* special : t.special_signals[&signature]) messages.push_back(message_of(t, *special));
  return messages;
}

Name reply_of(Translation& t, const Element& operation) {
  t.ledger.take(operation);
  return declared(t, {.name = {spelt(operation.name, "call") + "_reply", operation.where},
                      .fields = fields_of(t, parameters_of(operation, true))});
}

bool has_reply(const Element& operation) { return !parameters_of(operation, true).empty(); }

std::vector<Name> items_of(Translation& t, const Element* type, const Name& name) {
  if (type != nullptr && type->is("Signal")) return messages_of(t, *type);
  model::Message message{.name = name};
  if (const std::optional<model::TypeRef> held = value_type(t, type))
    message.fields.push_back({.name = {"value", name.where}, .type = *held});
  return {declared(t, std::move(message))};
}

Name message_called(Translation& t, const Name& name) { return declared(t, {.name = name}); }

} // namespace archec::xmi
