#include "codegen/ways.hpp"

#include "analysis/flows.hpp"
#include "judge/traffic.hpp"
#include "wire/frames.hpp"

namespace archec::codegen {
namespace {

using prog::Gate;

class Finder {
public:
  explicit Finder(const prog::Program& program) : program_(program), system_(program.system), traffic_(system_) {
    for (const prog::Channel& channel : program.channels) channels_.emplace(start_of(channel), &channel);
  }

  std::vector<Way> find() {
    for (const sys::PartId part : system_.parts.ids()) {
      for (const sys::PortId port : system_.component_of(part).ports.ids()) {
        start_at({part, port, true}, given_at({part, port, true}));
        if (is_open(system_, part, port))
          start_at({part, port}, prog::messages_at(system_, system_.port_at({part, port}), false));
      }
    }
    return std::move(ways_);
  }

private:
  std::string name_of(const Gate& gate) const { return prog::port_name(system_, gate.part, gate.port); }

  /// A part that the model only outlines, such as a supplier's, sends all that its port lists.
  std::vector<sys::MessageId> given_at(const Gate& gate) const {
    const bool sends_on =
        std::ranges::any_of(program_.channels, [&](const prog::Channel& channel) { return end_of(channel) == gate; });
    if (sends_on) return sent_at(program_.component_of(gate.part), gate.port);
    std::vector<sys::MessageId> messages = prog::messages_at(system_, system_.port_at({gate.part, gate.port}), true);
    std::erase_if(messages, [&](sys::MessageId message) { return !traffic_.sends(gate.part, gate.port, message); });
    return messages;
  }

  void start_at(const Gate& gate, std::vector<sys::MessageId> messages) {
    follow({name_of(gate), system_.port_at({gate.part, gate.port}).where, gate, gate, std::move(messages)});
  }

  void follow(const Way& way) {
    if (way.messages.empty()) return;
    if (!way.to.sending || is_open(system_, way.to.part, way.to.port)) ways_.push_back(way);
    for (auto [at, end] = channels_.equal_range(way.to); at != end; ++at) {
      // Links that only lead round in a circle would carry a message for ever.
      if (!on_the_way_.insert(at->second).second) continue;
      follow(extended(way, *at->second));
      on_the_way_.erase(at->second);
    }
  }

  Way extended(Way way, const prog::Channel& channel) const {
    const sys::Link& link = system_.links[channel.link];
    if (way.to == way.from) way.queue = 1;
    if (!channel.is_immediate) way.queue = std::max(way.queue, link.queue);
    way.to = end_of(channel);
    if (way.to.sending) way.through.push_back(way.to);
    way.name = name_of(way.from) + " -> " + name_of(way.to);
    way.where = link.where;
    way.least_latency = sys::total_time(way.least_latency, link.least_latency);
    way.lossy = way.lossy || link.lossy;
    std::erase_if(way.messages,
                  [&](sys::MessageId message) { return std::ranges::count(channel.messages, message) == 0; });
    return way;
  }

  const prog::Program& program_;
  const sys::System& system_;
  judge::Traffic traffic_;
  std::multimap<Gate, const prog::Channel*> channels_;
  std::set<const prog::Channel*> on_the_way_;
  std::vector<Way> ways_;
};

} // namespace

std::vector<Way> ways_of(const prog::Program& program) { return Finder(program).find(); }

bool is_open(const sys::System& system, sys::PartId part, sys::PortId port) {
  const sys::LinkEnd end{part, port};
  return std::ranges::none_of(system.links, [&](const sys::Link& link) { return link.from == end || link.to == end; });
}

std::vector<sys::MessageId> sent_at(const prog::Component& component, sys::PortId port) {
  std::set<sys::MessageId> sent;
  for (const prog::Procedure& procedure : component.procedures)
    for_each_statement(procedure.body, [&](const prog::Statement& statement) {
      if (statement.kind == prog::Statement::Kind::Send && statement.port == port) sent.insert(statement.message);
    });
  return {sent.begin(), sent.end()};
}

bool passes_on(const prog::Program& program, const Gate& gate, sys::MessageId message) {
  return std::ranges::any_of(program.channels, [&](const prog::Channel& channel) {
    return start_of(channel) == gate && std::ranges::count(channel.messages, message) > 0;
  });
}

std::optional<Seat> seat_of(const sys::System& system, sys::PartId part) {
  for (; part; part = system.parts[part].parent)
    for (std::size_t binary = 0; binary < system.binaries.size(); ++binary)
      for (std::size_t thread = 0; thread < system.binaries[binary].threads.size(); ++thread)
        if (std::ranges::count(system.binaries[binary].threads[thread].runs, part) > 0) return Seat{binary, thread};
  return std::nullopt;
}

std::vector<const sys::Route*> frames_of(const sys::System& system, sys::MessageId message) {
  std::vector<const sys::Route*> routes;
  for (const sys::Route& route : system.routes)
    if (route.message == message && wire::is_one_frame(route, system.messages[message])) routes.push_back(&route);
  return routes;
}

std::optional<std::uint32_t> mask_of(const sys::System& system, const sys::Route& route) {
  if (!route.j1939 || !route.extended) return std::nullopt;
  const std::uint32_t mask = wire::group_mask(route.id.value_or(0));
  const bool is_alone = std::ranges::none_of(system.routes, [&](const sys::Route& other) {
    return other.bus == route.bus && other.extended && other.message != route.message &&
           ((other.id.value_or(0) ^ route.id.value_or(0)) & mask) == 0;
  });
  // Messages that share a parameter group differ by their source address.
  return is_alone ? mask : mask | 0xFFU;
}

} // namespace archec::codegen
