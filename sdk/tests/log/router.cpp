#include "log/router.hpp"

#include "kit.hpp"

#include <doctest/doctest.h>

namespace archec::log::test {
namespace {

/// A stream in which the channels "", "can0", "can1" and "2" have the numbers 0 to 3.
class Network {
public:
  sys::BusId bus(std::vector<std::string> channels) { return system_.buses.add({.channels = std::move(channels)}); }

  void route(char message, sys::BusId bus, std::uint32_t id, bool extended = false, bool j1939 = false) {
    system_.routes.add({.message = sys::MessageId(static_cast<std::size_t>(message)),
                        .bus = bus,
                        .id = id,
                        .extended = extended,
                        .j1939 = j1939});
  }

  Router& router() {
    if (router_) return *router_;
    Stream& stream = logs_.open();
    stream.next();
    return router_.emplace(system_, stream);
  }

  std::string messages(std::uint32_t channel, std::uint32_t id, bool extended = false) {
    std::string found;
    for (const sys::RouteId route :
         router().routes_of({.id = id, .channel = channel, .format = frame_format(extended, false)}))
      found += static_cast<char>(system_.routes[route].message.index());
    return found;
  }

private:
  Logs logs_{"toy\n0 0 can0\n0 0 can1\n0 0 2\n"};
  sys::System system_;
  std::optional<Router> router_;
};

TEST_CASE("a frame is routed on the buses of its channel") {
  Network net;
  const sys::BusId body = net.bus({"can0", "2"});
  const sys::BusId drive = net.bus({"can1"});
  const sys::BusId anywhere = net.bus({});
  const sys::BusId ros = net.bus({});
  net.route('A', body, 1);
  net.route('B', drive, 1);
  net.route('A', anywhere, 1);
  net.route('C', anywhere, 2);

  CHECK_FALSE(net.router().logged(body));
  CHECK(net.messages(3, 7).empty());
  CHECK(net.router().logged(body));
  CHECK_FALSE(net.router().logged(drive));
  CHECK(net.messages(1, 1) == "A");
  CHECK(net.messages(2, 1) == "BA");
  CHECK(net.messages(0, 1) == "A");
  CHECK(net.messages(2, 2) == "C");
  CHECK_FALSE(net.router().logged(ros));
}

TEST_CASE("standard and extended ids are apart") {
  Network net;
  const sys::BusId bus = net.bus({"can0"});
  net.route('S', bus, 0x100);
  net.route('T', bus, 0x100);
  net.route('X', bus, 0x100, true);
  CHECK(net.messages(1, 0x100) == "ST");
  CHECK(net.messages(1, 0x100, true) == "X");
  CHECK(net.messages(1, 0x4444444).empty());
  CHECK(net.messages(2, 0x100).empty());
  CHECK(net.messages(0, 0x100) == "ST");
}

TEST_CASE("J1939 frames match by parameter group") {
  Network net;
  const sys::BusId bus = net.bus({});
  net.route('F', bus, 0x18FEF1FE, true, true);
  net.route('S', bus, 0x18FEF117, true, true);
  net.route('E', bus, 0x0CFEF117, true, true);
  net.route('D', bus, 0x18EF10FE, true, true);
  net.route('P', bus, 0x18FF0001, true);
  CHECK(net.messages(1, 0x0CFEF117, true) == "E");
  CHECK(net.messages(1, 0x1CFEF117, true) == "S");
  CHECK(net.messages(1, 0x1CFEF100, true) == "F");
  CHECK(net.messages(1, 0x0CEF2233, true) == "D");
  CHECK(net.messages(1, 0x18FEF2FE, true).empty());
  CHECK(net.messages(1, 0x19FEF1FE, true).empty());
  CHECK(net.messages(1, 0x18FF0002, true).empty());
}

} // namespace
} // namespace archec::log::test
