// What stands around a Program in one run: the faults that may be injected, and what drives it from outside.
// It is code like the Program's, so every executor can run it, and the components' own code is untouched.
#pragma once

#include "program/program.hpp"

namespace archec::prog {

/// One direction of a port.
struct Gate {
  sys::PartId part;
  sys::PortId port;
  bool sending = false;

  auto operator<=>(const Gate&) const = default;
};

/// A composite's own port faces the other way inside it.
inline Gate start_of(const Channel& channel) { return {channel.from.part, channel.from.port, !channel.from.own}; }
inline Gate end_of(const Channel& channel) { return {channel.to.part, channel.to.port, channel.to.own}; }

/// It sits at a gate, or with no port at a part. Its first variable says whether it is in force.
struct Fault : Unit {
  /// While the fault is in force, this gets each such message, and only what it passes goes on.
  struct Filter {
    sys::MessageId message;
    ProcedureId procedure;
  };

  std::string verb;
  Gate at;
  sys::LinkId cuts; ///< If set, it sits at no gate, and all that is sent onto this link is lost.
  std::vector<Filter> filters;
  /// How many messages may wait behind it. They stay in order, also with those that come after the fault has ended.
  std::uint32_t holds = 16;
  ProcedureId begin;
  ProcedureId end;
};

struct Rig {
  /// Messages meet those at one gate in this order.
  std::deque<Fault> faults;
  /// Each of its procedures with the role Step is something that the run can be told to do.
  Unit driver;
};

} // namespace archec::prog
