// Protocols, with each message tied to the port that passes it.
#include "elaborate/components.hpp"

namespace archec::elaborate {
namespace {

using sys::Interaction;

void find_port(const Scope& scope, const model::Name& name, bool sends, Interaction& interaction) {
  const PortMessage named = require_port_message(scope, name);
  const sys::Table<sys::Port>& ports = scope.component->ports;
  if (!named.message) {
    if (named.port) scope.cx.error("wrong-port", name.where, "a message is needed here, and this is a port");
    return;
  }
  const auto is_incomplete = [&](const sys::Port& port) { return scope.cx.is_incomplete(port.where); };
  if (scope.cx.in_incomplete_component || std::ranges::any_of(ports, is_incomplete)) return;
  // A port that lists the message comes before one that takes any.
  std::vector<sys::PortId> listing;
  std::vector<sys::PortId> taking_any;
  for (const sys::PortId id : ports.ids())
    if ((!named.port || named.port == id) &&
        (sends ? ports[id].can_send(named.message) : ports[id].can_receive(named.message)))
      (ports[id].takes_any() ? taking_any : listing).push_back(id);
  const std::vector<sys::PortId>& able = listing.empty() ? taking_any : listing;
  const char* verb = sends ? "sends" : "receives";
  if (able.empty())
    scope.cx.error("wrong-port", name.where, fmt::format("no port {} `{}`", verb, name.text),
                   fmt::format("list it after `{}` at a port", verb));
  else if (able.size() > 1)
    scope.cx.error("ambiguous-name", name.where, fmt::format("more than one port {} `{}`", verb, name.text),
                   fmt::format("write `{}.{}`", ports[able[0]].name, name.text));
  else
    interaction.port = able[0];
  interaction.message = named.message;
}

} // namespace

std::vector<Interaction> protocol_of(const Scope& scope, const std::vector<model::Interaction>& written) {
  std::vector<Interaction> sequence;
  for (const model::Interaction& line : written) {
    // Both enums list the same kinds in the same order.
    Interaction& interaction =
        sequence.emplace_back(Interaction{static_cast<Interaction::Kind>(line.kind), line.where});
    if (interaction.kind == Interaction::Kind::Internal) interaction.name = line.name.text;
    if (interaction.kind == Interaction::Kind::Send || interaction.kind == Interaction::Kind::Receive)
      find_port(scope, line.name, interaction.kind == Interaction::Kind::Send, interaction);
    for (const std::vector<model::Interaction>& branch : line.branches)
      interaction.branches.push_back(protocol_of(scope, branch));
  }
  return sequence;
}

} // namespace archec::elaborate
