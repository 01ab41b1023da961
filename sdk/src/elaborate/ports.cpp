// Ports, with what their types and interfaces give them.
#include "base/warning_codes.hpp"
#include "base/words.hpp"
#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

void add_messages(const Scope& scope, const std::vector<model::Name>& names, std::vector<sys::MessageId>& messages) {
  for (const model::Name& name : names)
    if (const sys::MessageId id = require_message(scope, name); id && std::ranges::count(messages, id) == 0)
      messages.push_back(id);
}

/// Gives the port an interface's messages, as its provider or as the other side.
void adopt(Context& cx, const InterfaceSymbols::Entry& entry, bool provides, sys::PortId id, sys::Port& port,
           std::vector<ClauseSource>& clauses) {
  const Scope scope = cx.top(*entry.unit);
  const model::Interface& interface = *entry.declaration;
  add_messages(scope, interface.receives, provides ? port.receives : port.sends);
  add_messages(scope, interface.sends, provides ? port.sends : port.receives);
  if (interface.medium && port.medium.empty()) port.medium = interface.medium->text;

  std::vector<sys::MessageId> messages;
  add_messages(scope, interface.receives, messages);
  add_messages(scope, interface.sends, messages);
  for (const model::Clause& clause : interface.contract) clauses.push_back({{&clause, scope.prefix}, id, messages});
}

void set_medium(const Scope& scope, const model::Name& name, sys::Port& port) {
  port.medium = name.text;
  std::vector<std::string> port_types;
  scope.cx.port_types.list_names(port_types);
  if (const std::optional<std::string> meant = likely_meant(name.text, port_types))
    scope.cx.warning(warning_code::unknown_port_type, name.where,
                     fmt::format("there is no port type `{}`, so this is taken as a medium", name.text),
                     fmt::format("did you mean `{}`?", *meant));
  else if (scope.cx.interfaces.find(scope.prefix, name.text) != nullptr)
    scope.cx.warning(warning_code::unknown_port_type, name.where,
                     fmt::format("`{}` is an interface, and is taken as a medium here", name.text),
                     fmt::format("write `provides {0}` or `requires {0}`", name.text));
}

void check_direction(Context& cx, const model::Port& declaration, const sys::Port& port) {
  if (!port.input && !declaration.receives.empty())
    cx.error("wrong-port", declaration.receives[0].where, "an `out` port cannot receive", "declare it `in` or `inout`");
  if (!port.output && !declaration.sends.empty())
    cx.error("wrong-port", declaration.sends[0].where, "an `in` port cannot send", "declare it `out` or `inout`");
  if (!port.input && declaration.stale_after)
    cx.error("wrong-port", declaration.stale_after->where, "only a port that receives can go stale");
}

} // namespace

sys::Port port_of(const Scope& scope, const model::Port& declaration, sys::PortId id,
                  std::vector<ClauseSource>& clauses) {
  Context& cx = scope.cx;
  sys::Port port{.name = declaration.name.text,
                 .where = declaration.name.where,
                 .doc = declaration.doc,
                 .input = declaration.direction != model::Direction::Out,
                 .output = declaration.direction != model::Direction::In};
  check_direction(cx, declaration, port);
  add_messages(scope, declaration.receives, port.receives);
  add_messages(scope, declaration.sends, port.sends);
  if (declaration.type) {
    if (const auto* type = cx.port_types.find(scope.prefix, declaration.type->text))
      adopt(cx, *type, true, id, port, clauses);
    else
      set_medium(scope, *declaration.type, port);
  }
  for (const model::Name& name : declaration.provides)
    if (const auto* interface = require(scope, cx.interfaces, name)) adopt(cx, *interface, true, id, port, clauses);
  for (const model::Name& name : declaration.needs)
    if (const auto* interface = require(scope, cx.interfaces, name)) adopt(cx, *interface, false, id, port, clauses);
  if (declaration.stale_after) port.stale_after = constant_duration(scope, *declaration.stale_after, 1);
  return port;
}

void check_interface(Context& cx, const InterfaceSymbols::Entry& entry) {
  sys::Component component;
  const sys::PortId id = component.ports.add({.input = true, .output = true});
  std::vector<ClauseSource> clauses;
  adopt(cx, entry, true, id, component.ports[id], clauses);
  for (const ClauseSource& source : clauses) clause_of(cx, component, source);
}

std::optional<PortMessage> find_port_message(const Scope& scope, const model::Name& name) {
  const sys::Table<sys::Port>& ports = scope.component->ports;
  const bool is_message = scope.cx.messages.find(scope.prefix, name.text) != nullptr;
  if (const sys::PortId port = ports.find(name.text)) {
    if (is_message)
      scope.cx.error("ambiguous-name", name.where, fmt::format("`{}` is both a port and a message", name.text),
                     "rename the port");
    return PortMessage{port};
  }
  if (is_message) return PortMessage{.message = require_message(scope, name)};
  const std::size_t dot = name.text.find('.');
  const sys::PortId port = dot != std::string::npos ? ports.find(name.text.substr(0, dot)) : sys::PortId();
  if (!port) return std::nullopt;
  const sys::MessageId message = require_message(scope, model::Name{name.text.substr(dot + 1), name.where});
  return message ? PortMessage{port, message} : PortMessage();
}

PortMessage require_port_message(const Scope& scope, const model::Name& name, std::vector<std::string> others) {
  if (const std::optional<PortMessage> found = find_port_message(scope, name)) return *found;
  for (const sys::Port& port : scope.component->ports) {
    others.push_back(port.name);
    if (name.text.find('.') == std::string::npos) continue;
    for (const sys::MessageId message : port.receives)
      others.push_back(port.name + "." + scope.cx.system.messages[message].name);
  }
  scope.cx.messages.list_names(others);
  scope.cx.unresolved("message, port or event", name, others);
  return {};
}

} // namespace archec::elaborate
