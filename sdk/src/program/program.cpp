#include "program/program.hpp"

namespace archec::prog {

std::vector<sys::MessageId> messages_at(const sys::System& system, const sys::Port& port, bool sending) {
  if (!(sending ? port.output : port.input)) return {};
  std::vector<sys::MessageId> messages = sending ? port.sends : port.receives;
  if (port.takes_any())
    for (const sys::MessageId message : system.messages.ids()) messages.push_back(message);
  std::erase_if(messages, [&](sys::MessageId message) { return system.messages[message].log_only; });
  return messages;
}

std::string text_of(const sys::Guard& guard) {
  if (guard.kind == sys::Guard::Kind::Else) return " else";
  const std::string lasting = guard.debounce ? " for " + format_duration(*guard.debounce) : "";
  if (guard.kind == sys::Guard::Kind::Words) return " if \"" + guard.text + "\"" + lasting;
  return (guard.text.empty() ? "" : " if " + guard.text) + lasting;
}

std::string port_name(const sys::System& system, sys::PartId part, sys::PortId port) {
  return system.parts[part].name + "." + system.component_of(part).ports[port].name;
}

} // namespace archec::prog
