#include "lower/lower.hpp"

#include "analysis/flows.hpp"
#include "lower/component.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

Channel channel_of(const sys::System& system, sys::LinkId id, const sys::LinkEnd& from, const sys::LinkEnd& to,
                   Names& names) {
  Channel channel{.name = names.unique(fmt::format("{} -> {}", port_name(system, from.part, from.port),
                                                   port_name(system, to.part, to.port))),
                  .link = id,
                  .from = from,
                  .to = to,
                  .messages = messages_at(system, system.port_at(from), !from.own),
                  .is_immediate = to.own && !from.own && system.links[id].greatest_latency == 0};
  std::erase_if(channel.messages, [&](sys::MessageId message) { return !takes(system, to, message); });
  return channel;
}

} // namespace

std::unique_ptr<Program> lower(const sys::System& system) {
  auto program = std::make_unique<Program>(system);
  for (const sys::Part& part : system.parts)
    if (std::optional<Component>& component = program->components[part.component.index()]; !component)
      component = lower_component(*program, part.component);

  Names names;
  for (const sys::LinkId id : system.links.ids()) {
    const sys::Link& link = system.links[id];
    program->channels.push_back(channel_of(system, id, link.from, link.to, names));
    if (link.both_ways) program->channels.push_back(channel_of(system, id, link.to, link.from, names));
  }
  return program;
}

} // namespace archec::lower
