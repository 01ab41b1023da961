#include "elaborate/faults.hpp"

#include "base/text.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

using model::Op;

bool is_constant(const Scope& scope, const model::Expr& name) {
  return scope.cx.constants.find(scope.prefix, dotted(name)->text) != nullptr;
}

/// After an error, it has neither a part nor a port.
PartPort target_of(const Scope& scope, const model::Expr& written) {
  const bool in_system = written.op == Op::Member && written.operands[0].op == Op::Name &&
                         written.operands[0].text == scope.cx.system.name && !find_part(scope, written.operands[0]);
  if (const auto* system = in_system ? scope.cx.systems.find("", scope.cx.system.name) : nullptr)
    scope.cx.notes.use_symbol(written.operands[0].where, *system);
  if (in_system)
    return {require_part(scope, {.op = Op::Name, .where = last_name(written).where, .text = written.text})};
  if (written.op != Op::Member || find_part(scope, written)) return {require_part(scope, written)};
  const PartPort at = require_port(scope, written);
  return at.port ? at : PartPort();
}

/// The messages at the fault's port, or at any port of its part. None if an error has left them unknown.
std::optional<std::set<sys::MessageId>> messages_of(const Context& cx, const sys::Fault& fault) {
  if (!fault.part) return std::nullopt;
  const sys::Table<sys::Port>& ports = cx.system.component_of(fault.part).ports;
  std::set<sys::MessageId> messages;
  for (const sys::PortId id : ports.ids()) {
    if (fault.port && id != fault.port) continue;
    if (cx.is_incomplete(ports[id].where)) return std::nullopt;
    messages.merge(messages_at(cx, ports[id]));
  }
  return messages;
}

/// A bare field's name means that field of every message there that has one.
void note_fields(const Context& cx, const std::set<sys::MessageId>& messages, const model::Name& name) {
  for (const sys::MessageId message : messages) {
    const sys::Table<sys::Field>& fields = cx.system.messages[message].fields;
    if (const sys::FieldId id = fields.find(name.text)) cx.notes.use_first(name.where, fields[id].where);
  }
}

/// For an editor, which asks the verb's plugin whether it takes fields, an amount or neither.
void offer_arguments(const Context& cx, const sys::Fault& fault, const std::set<sys::MessageId>& messages,
                     const std::string& written) {
  cx.notes.offer_for_verb(fault.verb);
  if (written.find('.') == std::string::npos)
    for (const sys::MessageId message : messages)
      cx.notes.offer_all(written, "field", cx.system.messages[message].fields);
  cx.notes.offer_all(written, "constant", cx.constants);
}

/// `f`, `M.f`, or either with a value, which a field's type then gives its meaning. The rest is for the verb's plugin.
sys::FaultArgument named_argument(const Scope& scope, const sys::Fault& fault, const model::Name& name,
                                  const model::Expr* value) {
  Context& cx = scope.cx;
  const std::optional<std::set<sys::MessageId>> messages = messages_of(cx, fault);
  if (!messages) return {name.where, name.text};
  const auto field_argument = [&](sys::MessageId message, const std::string& field, sys::MessageId only) {
    const sys::FieldId id = require_field(cx, message, {field, name.where});
    const sys::TypeId type = id ? cx.system.messages[message].fields[id].type : sys::types::invalid;
    return sys::FaultArgument{name.where, field,
                              value != nullptr ? to_constant(cx, sent_value(scope, *value, type)) : sys::Expr(), only};
  };

  if (cx.notes) note_fields(cx, *messages, name);
  if (cx.notes.seeks(name.text)) offer_arguments(cx, fault, *messages, name.text);
  for (const sys::MessageId message : *messages)
    if (cx.system.messages[message].fields.find(name.text)) return field_argument(message, name.text, {});
  if (const std::size_t dot = name.text.rfind('.'); dot != std::string::npos) {
    const sys::MessageId message =
        require_message(scope, argument_name({.where = name.where, .text = name.text.substr(0, dot)}));
    if (message && !messages->contains(message))
      cx.error("wrong-port", name.where, fmt::format("`{}` does not pass there", cx.system.messages[message].name));
    return field_argument(message, name.text.substr(dot + 1), message);
  }
  // A label means nothing without its field, whose absence is the mistake to report.
  const bool has_value = value != nullptr && (value->op != Op::Name || is_constant(scope, *value));
  return {name.where, name.text, has_value ? constant(scope, *value) : sys::Expr()};
}

sys::FaultArgument argument_of(const Scope& scope, const sys::Fault& fault, const model::Expr& written) {
  if (written.op == Op::Named) return named_argument(scope, fault, argument_name(written), written.operands.data());
  if (const std::optional<model::Name> name = dotted(written); name && !is_constant(scope, written))
    return named_argument(scope, fault, *name, nullptr);
  return {written.where, "", constant(scope, written)};
}

/// A verb is written like the name of its plugin.
bool names_failure_mode(const Scope& scope, const model::Fault& written) {
  const std::string& name = written.verb.text;
  return !written.target && (scope.cx.failure_modes.find(scope.prefix, name) != nullptr || name != lower_case(name));
}

sys::Fault failure_mode_use(const Scope& scope, const model::Fault& written) {
  const auto* mode = require(scope, scope.cx.failure_modes, written.verb);
  if (mode == nullptr) return {};
  if (!mode->result)
    scope.cx.error("misplaced", written.verb.where, "a failure mode can inject only those declared before it");
  if (!written.arguments.empty())
    scope.cx.error("wrong-arguments", written.arguments[0].where, "a failure mode takes no arguments");
  return {.where = written.verb.where, .mode = mode->result};
}

sys::FailureMode failure_mode_of(const Scope& scope, const std::string& id, const model::FailureMode& written) {
  Context& cx = scope.cx;
  sys::FailureMode mode{id, written.id.where, written.title, written.effect};
  const std::optional<model::Name> whole = written.of ? dotted(*written.of) : std::nullopt;
  const bool of_no_part =
      whole && (cx.components.find(scope.prefix, whole->text) != nullptr || whole->text == cx.system.name);
  if (written.of && (!of_no_part || find_part(scope, *written.of))) mode.of = target_of(scope, *written.of).part;
  if (of_no_part && !mode.of)
    for (const ComponentSymbols* table : {&cx.components, &cx.systems})
      if (const auto* entry = table->find(scope.prefix, whole->text)) cx.notes.use_symbol(whole->where, *entry);
  for (const model::Fault& fault : written.inject) mode.inject.push_back(fault_of(scope, fault));
  mode.skipped = cx.take_other_system();
  if (!mode.skipped.empty()) mode.inject.clear();
  return mode;
}

} // namespace

sys::Fault fault_of(const Scope& scope, const model::Fault& written) {
  if (names_failure_mode(scope, written)) return failure_mode_use(scope, written);
  const PartPort at = written.target ? target_of(scope, *written.target) : PartPort();
  sys::Fault fault{.where = written.verb.where, .verb = written.verb.text, .part = at.part, .port = at.port};
  for (const model::Expr& argument : written.arguments) fault.arguments.push_back(argument_of(scope, fault, argument));
  return fault;
}

void add_failure_modes(Context& cx) {
  for (auto& entry : cx.failure_modes)
    entry.result = cx.system.failure_modes.add(
        failure_mode_of(observing(cx.top(*entry.unit), Place::Case), entry.name, *entry.declaration));
}

} // namespace archec::elaborate
