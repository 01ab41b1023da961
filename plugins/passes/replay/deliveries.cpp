#include "deliveries.hpp"

namespace archec::replay {

Deliveries::Deliveries(const sys::System& system, log::Router& router, std::vector<MessageFeed>& feeds)
    : system_(system), router_(router), feeds_(feeds) {
  std::vector<judge::Source> routes_so_far(system.messages.size());
  for (const sys::Route& route : system.routes) route_numbers_.push_back(routes_so_far[route.message.index()]++);
}

std::span<const Delivery> Deliveries::add(const log::Event& frame, std::uint64_t key) {
  // A log may have any number of ids, as when a fuzzer is on the bus.
  if (constexpr std::size_t most = 16'384; used_ == most) {
    std::ranges::fill(table_, Slot());
    all_.clear();
    used_ = 0;
  }
  if (++used_ * 8 > table_.size())
    for (const Slot& slot : std::exchange(table_, std::vector<Slot>(2 * table_.size())))
      if (slot.key != unused) insert(slot);

  const std::size_t first = all_.size();
  for (const sys::RouteId id : router_.routes_of(frame)) {
    const sys::Route& route = system_.routes[id];
    const std::uint32_t other_address = route.j1939 ? (frame.id ^ route.id.value_or(0)) & 0xFFU : 0;
    all_.push_back({&feeds_[route.message.index()], route_numbers_[id.index()] << 8U | other_address});
  }
  insert({key, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(all_.size() - first)});
  return std::span(all_).subspan(first);
}

void Deliveries::insert(const Slot& slot) {
  std::size_t at = slot_of(slot.key);
  while (table_[at].key != unused) at = (at + 1) & (table_.size() - 1);
  table_[at] = slot;
}

} // namespace archec::replay
