#include "judge/traffic.hpp"

namespace archec::judge {
namespace {

/// A port that lists no message sends what the component's actions send there, or anything if they send nothing.
bool gives(const sys::Component& component, sys::PortId id, sys::MessageId message) {
  const sys::Port& port = component.ports[id];
  if (!port.can_send(message) || !port.takes_any()) return port.can_send(message);
  bool sends_any = false;
  bool sends_it = false;
  for_each_action(component, [&](const sys::Action& action) {
    if (action.kind != sys::Action::Kind::Send || action.port != id) return;
    sends_any = true;
    sends_it = sends_it || action.message == message;
  });
  return sends_it || !sends_any;
}

template <class Test>
bool at_any_port(const sys::Component& component, sys::PortId only, const Test& test) {
  for (const sys::PortId port : component.ports.ids())
    if ((!only || port == only) && test(port)) return true;
  return false;
}

} // namespace

Traffic::Traffic(const sys::System& system) : system_(system) {
  for (const sys::Link& link : system.links) {
    if (!link.to.own) sources_.emplace(std::pair(link.to.part, link.to.port), link.from);
    if (link.both_ways && !link.from.own) sources_.emplace(std::pair(link.from.part, link.from.port), link.to);
  }
}

bool Traffic::sends(sys::PartId part, sys::PortId port, sys::MessageId message) const {
  const sys::Component& component = system_.component_of(part);
  return at_any_port(component, port, [&](sys::PortId at) { return gives(component, at, message); });
}

bool Traffic::is_sent_by_a_part(sys::MessageId message) const {
  for (const sys::PartId part : system_.parts.ids())
    if (sends(part, {}, message)) return true;
  return false;
}

bool Traffic::receives(sys::PartId part, sys::PortId port, sys::MessageId message) const {
  const sys::Component& component = system_.component_of(part);
  const auto supplies = [&](const auto& link) {
    const sys::LinkEnd& source = link.second;
    return source.own ? receives(source.part, source.port, message) : sends(source.part, source.port, message);
  };
  return at_any_port(component, port, [&](sys::PortId at) {
    const auto [first, last] = sources_.equal_range({part, at});
    return component.ports[at].can_receive(message) && (first == last || std::any_of(first, last, supplies));
  });
}

sys::PartId Traffic::other_sender(sys::PartId part, sys::MessageId message) const {
  for (const sys::PartId other : system_.parts.ids())
    if (!system_.lies_in(other, part) && !system_.lies_in(part, other) && sends(other, {}, message)) return other;
  return {};
}

} // namespace archec::judge
