// What a System does. Hierarchy, regions, history, `goto`, events, tasks, protocols and timers have their meaning here,
// once; the engine and the backends only run or print it.
#pragma once

#include "program/code.hpp"

namespace archec::prog {

/// A transition of the machine, or an action of the protocol.
struct Transition {
  std::string name; ///< "Idle -> Braking on BRAKE_CMD"
  Location where;
  sys::TransitionId element; ///< With its source, trigger, guard and target. None for a protocol's.
  std::string action;        ///< A protocol's message, or the name of its `internal`.
  sys::Trigger::Kind trigger = sys::Trigger::Kind::None;
  ProcedureId fire; ///< Exits, the `do` block and entries. None if nothing can trigger it.
  /// Of a spontaneous one: a whole step that fires it and gives true, or changes nothing and gives false.
  ProcedureId attempt;
};

/// The step for a message at a port. If it has a parameter, that is the message's fields.
struct Reaction {
  sys::PortId port;
  sys::MessageId message;
  ProcedureId step;
};

/// A state is active while a variable has a value.
struct Activity {
  std::uint32_t variable = 0;
  std::int64_t value = 0;
};

struct Component : Unit {
  sys::ComponentId element;
  ProcedureId start;  ///< The first step. The variables have their initial values by then.
  ProcedureId settle; ///< What every step ends with; none if there never is anything left to do.
  std::vector<Reaction> reactions;
  std::vector<ProcedureId> functions;            ///< In the System's order; none for one that takes a sequence.
  std::vector<Transition> transitions;           ///< A machine's are in the System's order.
  std::vector<std::optional<Activity>> activity; ///< For each state and region; nothing if it is always active.
  std::vector<Activity> protocol_ends;           ///< Where a protocol that it runs may end.
  std::optional<std::uint32_t> protocol_at;      ///< The variable that says where that protocol stands.
};

/// One direction of a link.
struct Channel {
  std::string name; ///< "ctrl.cmd -> brakes.cmd", and unique.
  sys::LinkId link;
  sys::LinkEnd from;
  sys::LinkEnd to;
  std::vector<sys::MessageId> messages; ///< All that can come onto it.
  /// It leads out to the port of the composite around its sender, and takes no time: that sends the message on at once.
  bool is_immediate = false;
};

struct Program {
  explicit Program(const sys::System& of) : system(of), types(of), components(of.components.size()) {}

  const Component& component_of(sys::PartId part) const { return *components[system.parts[part].component.index()]; }

  const sys::System& system;
  Types types;
  Unit shared;                                      ///< The top-level functions that are called.
  std::vector<std::optional<Component>> components; ///< In the System's order; nothing if no part is one.
  std::vector<Channel> channels;
};

/// The messages that can pass a port in one direction, while a model runs.
std::vector<sys::MessageId> messages_at(const sys::System& system, const sys::Port& port, bool sending);

/// As it follows a trigger: " if force > 0 for 50ms"; empty if there is none.
std::string text_of(const sys::Guard& guard);

/// "ctrl.cmd"
std::string port_name(const sys::System& system, sys::PartId part, sys::PortId port);

} // namespace archec::prog
