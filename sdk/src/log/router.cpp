#include "log/router.hpp"

#include "wire/frames.hpp"

#include <algorithm>
#include <unordered_map>

namespace archec::log {
namespace {

using Routes = std::vector<sys::RouteId>;

std::uint32_t group_of(std::uint32_t id) { return id & wire::group_mask(id); }
std::uint32_t group_and_source_of(std::uint32_t id) { return group_of(id) | (id & 0xFFU); }

/// The routes of one bus, by id.
class BusTable {
public:
  void add(sys::RouteId route_id, const sys::Route& route, std::uint32_t id, const sys::System& system) {
    if (standard_.empty()) standard_.resize(0x800);
    Routes& equal = is_standard(id, route.extended) ? standard_[id] : by_id_[key(id, route.extended)];
    if (std::ranges::none_of(equal, [&](sys::RouteId other) { return system.routes[other].message == route.message; }))
      equal.push_back(route_id);
    if (!route.j1939 || !route.extended) return;
    by_group_and_source_.emplace(group_and_source_of(id), route_id);
    by_group_.emplace(group_of(id), route_id);
  }

  bool empty() const { return standard_.empty(); }

  std::span<const sys::RouteId> find(std::uint32_t id, bool extended) const {
    if (empty()) return {};
    if (is_standard(id, extended)) return standard_[id];
    if (const auto equal = by_id_.find(key(id, extended)); equal != by_id_.end()) return equal->second;
    if (!extended || by_group_.empty()) return {};
    if (const auto same = by_group_and_source_.find(group_and_source_of(id)); same != by_group_and_source_.end())
      return {&same->second, 1};
    if (const auto first = by_group_.find(group_of(id)); first != by_group_.end()) return {&first->second, 1};
    return {};
  }

private:
  static bool is_standard(std::uint32_t id, bool extended) { return !extended && id < 0x800; }
  static std::uint64_t key(std::uint32_t id, bool extended) { return std::uint64_t{id} * 2 + (extended ? 1 : 0); }

  std::vector<Routes> standard_;
  std::unordered_map<std::uint64_t, Routes> by_id_;
  std::unordered_map<std::uint32_t, sys::RouteId> by_group_and_source_;
  std::unordered_map<std::uint32_t, sys::RouteId> by_group_;
};

} // namespace

struct Router::Tables {
  using Buses = std::vector<const BusTable*>;

  const sys::System& system;
  const Stream& stream;
  std::vector<BusTable> buses;
  std::vector<bool> logged;
  std::vector<std::optional<Buses>> by_channel;
  Routes gathered;

  bool carries(sys::BusId bus, const std::string& channel) const {
    const std::vector<std::string>& names = system.buses[bus].channels;
    // A bus with no ids, such as a ROS graph, is not logged merely because some CAN bus is.
    const bool has_ids = !buses[bus.index()].empty();
    if (names.empty()) return has_ids;
    if (channel.empty()) return has_ids && std::ranges::count(buses, false, &BusTable::empty) == 1;
    return std::ranges::find(names, channel) != names.end();
  }

  const Buses& buses_of(std::uint32_t channel) {
    if (channel >= by_channel.size()) by_channel.resize(channel + 1);
    std::optional<Buses>& found = by_channel[channel];
    if (found) return *found;
    Buses carriers;
    for (const sys::BusId bus : system.buses.ids()) {
      if (!carries(bus, stream.channel(channel).text)) continue;
      logged[bus.index()] = true;
      carriers.push_back(&buses[bus.index()]);
    }
    return found.emplace(std::move(carriers));
  }

  void gather(sys::RouteId route) {
    const auto same_message = [&](sys::RouteId other) {
      return system.routes[other].message == system.routes[route].message;
    };
    if (std::ranges::none_of(gathered, same_message)) gathered.push_back(route);
  }
};

Router::Router(const sys::System& system, const Stream& stream) : tables_(new Tables{system, stream}) {
  tables_->buses.resize(system.buses.size());
  tables_->logged.resize(system.buses.size());
  tables_->gathered.reserve(system.routes.size());
  for (const sys::RouteId id : system.routes.ids())
    if (const sys::Route& route = system.routes[id]; route.id)
      tables_->buses[route.bus.index()].add(id, route, *route.id, system);
}

Router::~Router() = default;

std::span<const sys::RouteId> Router::routes_of(const Event& frame) {
  const Tables::Buses& buses = tables_->buses_of(frame.channel);
  if (buses.size() == 1) return buses.front()->find(frame.id, frame.extended());
  tables_->gathered.clear();
  for (const BusTable* bus : buses)
    for (const sys::RouteId route : bus->find(frame.id, frame.extended())) tables_->gather(route);
  return tables_->gathered;
}

bool Router::logged(sys::BusId bus) const { return tables_->logged[bus.index()]; }

} // namespace archec::log
