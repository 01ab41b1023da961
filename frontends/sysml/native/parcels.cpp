// What is sent `to` a part, rather than `via` a port.
#include "native/routes.hpp"

namespace archec::sysml {
namespace {

Parcel lifted(Parcel parcel, const Route& part) {
  parcel.from.insert(parcel.from.begin(), part.begin(), part.end());
  for (Route& to : parcel.to) to.insert(to.begin(), part.begin(), part.end());
  return parcel;
}

/// False if it is for a part of this whole that does not take it.
bool address(Frames& frames, Blueprint& whole, Parcel& parcel) {
  const Frame* addressee = frames.within(parcel.addressee, *whole.root);
  if (addressee == nullptr) return true;
  const End end = descend(frames, whole, *addressee);
  const auto port = end.owner->ports.find(end.feature);
  const auto inbox = end.owner->inboxes.find(parcel.signal);
  const bool is_part = end.feature == end.owner->root;
  if (!is_part && port == end.owner->ports.end())
    whole.leave_out("the `send`", parcel.where, "does not say which part it is for");
  if (is_part ? inbox == end.owner->inboxes.end() : port == end.owner->ports.end()) return false;
  const model::Port& taker = end.owner->component.ports[is_part ? inbox->second : port->second];
  parcel.to = end.parts;
  for (Route& route : parcel.to) route.emplace_back(taker.name, std::nullopt);
  return passes(taker, *parcel.signal, false);
}

} // namespace

void deliver_parcels(Frames& frames, Blueprint& whole, Linker& linker) {
  std::vector<Parcel> waiting = std::exchange(whole.parcels, {});
  for (const Frame* member : frames.members(*whole.root))
    if (const auto slot = whole.slots.find(member); slot != whole.slots.end())
      for (const Parcel& parcel : slot->second.blueprint->parcels)
        for (const Route& part : slot->second.routes({{}}, frames)) waiting.push_back(lifted(parcel, part));
  for (Parcel& parcel : waiting) {
    if (parcel.to.empty() && !address(frames, whole, parcel)) continue;
    const auto is_own = [](const Route& route) { return route.size() == 1; };
    if (parcel.to.empty() || is_own(parcel.from) || is_own(parcel.to[0]))
      whole.parcels.push_back(std::move(parcel));
    else
      for (const Route& to : parcel.to) linker.link(parcel.from, to, parcel.where, false);
  }
}

} // namespace archec::sysml
