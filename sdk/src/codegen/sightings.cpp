#include "codegen/sightings.hpp"

#include "system/logic.hpp"

namespace archec::codegen {

using Kind = sys::Observable::Kind;

Sightings::Sightings(const sys::System& system, const Readers& readers)
    : system_(system), readers_(readers), traffic_(system) {
  for (const sys::ObservableId id : readers.observed()) {
    const sys::Observable& what = system.observables[id];
    if (what.kind == Kind::Time) continue;
    all_.push_back(id);
    (what.message ? messages_[what.message] : parts_[what.part]).push_back(id);
  }
}

bool Sightings::keeps_fields(sys::MessageId message) const {
  return std::ranges::any_of(messages_.at(message),
                             [&](sys::ObservableId id) { return bool(system_.observables[id].field); });
}

std::vector<sys::PortId> Sightings::ports_of(const sys::Observable& what) const {
  std::vector<sys::PortId> ports;
  const sys::Component& component = system_.component_of(what.part);
  for (const sys::PortId id : component.ports.ids()) {
    const sys::Port& port = component.ports[id];
    const bool can_pass = what.kind == Kind::Sent ? port.can_send(what.message) : port.can_receive(what.message);
    if (what.port ? what.port == id : can_pass) ports.push_back(id);
  }
  return ports;
}

Passage Sightings::passage_of(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  if (what.kind == Kind::ReceivedCount) return {Passage::Way::Any};
  if (!what.part) return {Passage::Way::Published};
  if (what.field) return {Passage::Way::Either, ports_of(what), true};
  if (what.kind == Kind::Sent)
    return {Passage::Way::Sent, ports_of(what), traffic_.sends(what.part, what.port, what.message)};
  return {Passage::Way::Received, ports_of(what), traffic_.receives(what.part, what.port, what.message)};
}

std::size_t Sightings::receivers_of(sys::MessageId message) const {
  std::size_t receivers = 0;
  for (const sys::PartId part : system_.parts.ids()) receivers += traffic_.receives(part, {}, message) ? 1 : 0;
  return receivers;
}

Sightings::Ids Sightings::needed_by(const sys::Property& property) const {
  Ids values = observables_of(property);
  // A contract reads a field at a port only when its message passes there.
  std::erase_if(values, [&](sys::ObservableId id) {
    return !readers_.may_be_unknown(id) || system_.observables[id].port || !has(id);
  });
  return values;
}

} // namespace archec::codegen
