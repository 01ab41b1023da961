// How messages get from part to part in firmware. Composites hand theirs on without a step, so here a row of links is
// one way.
#pragma once

#include "program/rig.hpp"

namespace archec::codegen {

struct Way {
  std::string name; ///< "ctrl.cmd -> brakes.cmd", or "ctrl.pedal" where an open port is all of it.
  Location where;
  prog::Gate from; ///< A port that sends, or an open one that receives.
  prog::Gate to;   ///< A port that receives, or an open one that sends.
  std::vector<sys::MessageId> messages;
  std::vector<prog::Gate> through; ///< The ports of composites that it leaves by.
  Nanoseconds least_latency = 0;
  std::uint32_t queue = 16;
  bool lossy = false;

  bool carries(sys::MessageId message) const { return std::ranges::count(messages, message) > 0; }
};

/// To each port that can receive anything, and to each open one that anything is sent through.
std::vector<Way> ways_of(const prog::Program& program);

/// Whether no link leads to it or from it, outside its part.
bool is_open(const sys::System& system, sys::PartId part, sys::PortId port);
/// Those that the component's own code sends there.
std::vector<sys::MessageId> sent_at(const prog::Component& component, sys::PortId port);
/// Whether a composite hands on to its parts what it receives there.
bool passes_on(const prog::Program& program, const prog::Gate& gate, sys::MessageId message);

/// Where a part runs.
struct Seat {
  std::size_t binary = 0;
  std::size_t thread = 0;

  bool operator==(const Seat&) const = default;
};
/// That of the nearest part around it that a thread lists; nothing if there is none.
std::optional<Seat> seat_of(const sys::System& system, sys::PartId part);

/// The message's routes on which one CAN frame carries it. It is sent on the first.
std::vector<const sys::Route*> frames_of(const sys::System& system, sys::MessageId message);
/// On a J1939 route, the bits of a frame's id that must be the route's. Nothing if all must.
std::optional<std::uint32_t> mask_of(const sys::System& system, const sys::Route& route);

} // namespace archec::codegen
