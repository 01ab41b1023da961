// Buses, routes and binaries.
#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

Bus read_bus(Cursor& in) {
  Bus bus{.name = in.new_name("the bus's name"), .doc = in.doc()};
  if (in.accept(":")) bus.medium = if_read(in.id("a medium, such as `can`"));
  const Words settings = {"bitrate", "data-bitrate", "channel"};
  read_settings(in, settings, [&](const Keyword& keyword) {
    if (keyword == "channel")
      in.list([&] { bus.channels.push_back(parse_value(in)); }, settings);
    else
      in.set_once(keyword, keyword == "bitrate" ? bus.bitrate : bus.data_bitrate, parse_value(in));
  });
  return bus;
}

/// In a foreign file it may name no bus, and then takes that of the import.
void read_route(Cursor& in, File& file) {
  const std::size_t errors = in.diagnostics().errors();
  Route route{.message = in.dotted_name("a message")};
  if (!file.foreign || in.at("on")) {
    in.expect("on");
    route.bus = in.dotted_name("a bus");
  }
  read_settings(in, {"id", "extended", "fd", "j1939", "topic"}, [&](const Keyword& keyword) {
    if (keyword == "id") in.set_once(keyword, route.id, parse_value(in));
    if (keyword == "topic") in.set_once(keyword, route.topic, in.string("a topic").text);
    route.extended = route.extended || keyword == "extended";
    route.fd = route.fd || keyword == "fd";
    route.j1939 = route.j1939 || keyword == "j1939";
  });
  if (in.diagnostics().errors() == errors) file.routes.push_back(std::move(route));
}

Thread read_thread(Cursor& in) {
  in.expect("thread");
  Thread thread{.name = in.new_name("the thread's name")};
  read_settings(in, {"period", "runs"}, [&](const Keyword& keyword) {
    if (keyword == "period")
      in.set_once(keyword, thread.period, parse_value(in));
    else
      in.list([&] { thread.runs.push_back(parse_path(in, "a part")); }, {"period"});
  });
  return thread;
}

Binary read_binary(Cursor& in) {
  Binary binary{.name = in.new_name("the binary's name"), .doc = in.doc()};
  in.block([&] { keep(binary.threads, read_thread(in)); });
  return binary;
}

Node read_node(Cursor& in) {
  Node node{.name = in.new_name("the node's name"), .doc = in.doc()};
  const Words verbs = {"sends", "receives"};
  read_settings(in, verbs, [&](const Keyword& verb) {
    read_names(in, verb == "sends" ? node.sends : node.receives, "a message", verbs);
  });
  return node;
}

} // namespace

void read_deployment(Cursor& in, File& file) {
  in.block([&] {
    const Keyword keyword = file.foreign ? in.keyword({"bus", "route", "binary", "node", "default"})
                                         : in.keyword({"bus", "route", "binary"});
    if (keyword == "bus") keep(file.buses, read_bus(in));
    if (keyword == "route") read_route(in, file);
    if (keyword == "binary") keep(file.binaries, read_binary(in));
    if (keyword == "node") keep(file.nodes, read_node(in));
    if (keyword == "default" && in.expect("bus")) in.set_once(keyword, file.own_bus, read_bus(in));
  });
}

} // namespace archec::arche
