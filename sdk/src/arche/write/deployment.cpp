// Buses, routes, binaries and nodes.
#include "arche/write/writers.hpp"

namespace archec::arche {
namespace {

using namespace model;
using syntax::print_value;

void write_bus(Page& page, const char* keyword, const Bus& bus) {
  add_doc(page, bus.doc);
  add_block(page, bus.name.where, keyword + spell_name(bus.name) + (bus.medium ? ": " + spell_id(*bus.medium) : ""),
            [&] {
              if (bus.bitrate) page.add("bitrate " + print_value(*bus.bitrate));
              if (bus.data_bitrate) page.add("data-bitrate " + print_value(*bus.data_bitrate));
              if (!bus.channels.empty()) page.add("channel " + spell_values(bus.channels));
            });
}

void write_route(Page& page, const Route& route) {
  const std::string bus = route.bus ? " on " + spell_reference(*route.bus) : "";
  add_block(page, route.message.where, "route " + spell_reference(route.message) + bus, [&] {
    if (route.id) add_line(page, route.id->where, "id " + print_value(*route.id));
    if (route.extended) page.add("extended");
    if (route.fd) page.add("fd");
    if (route.j1939) page.add("j1939");
    if (route.topic) page.add("topic " + syntax::print_string(*route.topic));
  });
}

void write_binary(Page& page, const Binary& binary) {
  add_doc(page, binary.doc);
  add_block(page, binary.name.where, "binary " + spell_name(binary.name), [&] {
    for (const Thread& thread : binary.threads)
      add_block(page, thread.name.where, "thread " + spell_name(thread.name), [&] {
        if (thread.period) add_line(page, thread.period->where, "period " + print_value(*thread.period));
        for (const Expr& part : thread.runs) add_line(page, part.where, "runs " + syntax::print(part));
      });
  });
}

/// A DBC file's node may have hundreds of messages, so each gets a line.
void write_node(Page& page, const Node& node) {
  add_doc(page, node.doc);
  add_block(page, node.name.where, "node " + spell_name(node.name), [&] {
    for (const Name& message : node.sends) page.add("sends " + spell_reference(message));
    for (const Name& message : node.receives) page.add("receives " + spell_reference(message));
  });
}

} // namespace

void write_deployment(Page& page, const File& file) {
  if (!file.own_bus && file.buses.empty() && file.routes.empty() && file.binaries.empty() && file.nodes.empty()) return;
  add_block(page, {}, "deployment", [&] {
    if (file.own_bus) write_bus(page, "default bus ", *file.own_bus);
    for (const Bus& bus : file.buses) write_bus(page, "bus ", bus);
    for (const Route& route : file.routes) write_route(page, route);
    page.blank();
    for (const Binary& binary : file.binaries) write_binary(page, binary);
    for (const Node& node : file.nodes) write_node(page, node);
  });
}

} // namespace archec::arche
