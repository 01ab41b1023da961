// Ports, with what their types and interfaces give them.
#include "base/warning_codes.hpp"
#include "base/words.hpp"
#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

/// False if one of them is unknown.
bool add_messages(const Scope& scope, const std::vector<model::Name>& names, std::vector<sys::MessageId>& messages) {
  bool complete = true;
  std::set<sys::MessageId> listed(messages.begin(), messages.end());
  for (const model::Name& name : names) {
    const sys::MessageId id = require_message(scope, name);
    if (id && listed.insert(id).second) messages.push_back(id);
    complete = complete && id;
  }
  return complete;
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
  if (!add_messages(scope, interface.receives, messages) || !add_messages(scope, interface.sends, messages))
    cx.mark_incomplete(port.where);
  for (const model::Clause& clause : interface.contract) clauses.push_back({{&clause, scope.prefix}, id, messages});
}

void set_medium(const Scope& scope, const model::Name& name, sys::Port& port) {
  port.medium = name.text;
  scope.cx.notes.offer_all(name.text, "port type", scope.cx.port_types);
  if (scope.cx.notes.seeks(name.text))
    for (const char* medium : {"can", "can-fd", "ethernet", "ros"}) scope.cx.notes.offer(name.text, "keyword", medium);
  if (scope.cx.model.may_have_lost(name.text)) {
    scope.cx.mark_incomplete(port.where);
    return;
  }
  const auto [known, is_new] = scope.cx.port_types_meant.try_emplace(name.text);
  if (is_new) known->second = likely_meant(name.text, scope.cx.port_types.names());
  if (const std::optional<std::string>& meant = known->second)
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
  if (!add_messages(scope, declaration.receives, port.receives)) cx.mark_incomplete(port.where);
  if (!add_messages(scope, declaration.sends, port.sends)) cx.mark_incomplete(port.where);
  if (declaration.type) {
    if (cx.port_types.find(scope.prefix, declaration.type->text) == nullptr)
      set_medium(scope, *declaration.type, port);
    else if (const auto* type = require(scope, cx.port_types, *declaration.type))
      adopt(cx, *type, true, id, port, clauses);
    else
      cx.mark_incomplete(port.where);
  }
  for (const bool provides : {true, false}) {
    for (const model::Name& name : provides ? declaration.provides : declaration.needs) {
      if (const auto* interface = require(scope, cx.interfaces, name))
        adopt(cx, *interface, provides, id, port, clauses);
      else
        cx.mark_incomplete(port.where);
    }
  }
  if (declaration.stale_after) port.stale_after = constant_duration(scope, *declaration.stale_after, 1);
  if (declaration.stale_after && !port.stale_after) cx.mark_incomplete(port.where);
  return port;
}

void check_interface(Context& cx, const InterfaceSymbols::Entry& entry) {
  sys::Component component;
  const sys::PortId id = component.ports.add({.where = entry.where, .input = true, .output = true});
  std::vector<ClauseSource> clauses;
  adopt(cx, entry, true, id, component.ports[id], clauses);
  for (const ClauseSource& source : clauses) clause_of(cx, component, source);
}

std::optional<PortMessage> find_port_message(const Scope& scope, const model::Name& name) {
  const sys::Table<sys::Port>& ports = scope.component->ports;
  const bool is_message = scope.cx.messages.find(scope.prefix, name.text) != nullptr;
  if (const sys::PortId port = ports.find(name.text)) {
    scope.cx.notes.use(name.where, ports[port].where);
    if (is_message)
      scope.cx.error("ambiguous-name", name.where, fmt::format("`{}` is both a port and a message", name.text),
                     "rename the port");
    return PortMessage{port};
  }
  if (is_message) return PortMessage{.message = require_message(scope, name)};
  const std::size_t dot = name.text.find('.');
  const sys::PortId port = dot != std::string::npos ? ports.find(name.text.substr(0, dot)) : sys::PortId();
  if (!port) return std::nullopt;
  const model::Expr member{.op = model::Op::Member, .where = name.where, .text = name.text.substr(dot + 1)};
  scope.cx.notes.use_first(name.where, ports[port].where);
  for (const bool sends : {false, true})
    scope.cx.notes.offer_messages(member.text, scope.cx.system, ports[port], sends);
  scope.cx.notes.close_offers(member.text);
  const sys::MessageId message = require_message(scope, last_name(member));
  return message ? PortMessage{port, message} : PortMessage();
}

PortMessage require_port_message(const Scope& scope, const model::Name& name) {
  if (const std::optional<PortMessage> found = find_port_message(scope, name)) return *found;
  scope.cx.notes.offer_all(name.text, "port", scope.component->ports);
  for (const sys::Port& port : scope.component->ports)
    for (const bool sends : {false, true}) scope.cx.notes.offer_messages(name.text, scope.cx.system, port, sends);
  scope.cx.notes.close_offers(name.text);
  std::vector<std::string> others = names_in(scope.component->events);
  for (const sys::Port& port : scope.component->ports) {
    others.push_back(port.name);
    if (name.text.find('.') == std::string::npos) continue;
    for (const sys::MessageId message : port.receives)
      others.push_back(port.name + "." + scope.cx.system.messages[message].name);
  }
  scope.cx.unresolved(scope.component->events.empty() ? "message or port" : "message, port or event", name,
                      [&] { return scope.cx.messages.names(others); });
  return {};
}

} // namespace archec::elaborate
