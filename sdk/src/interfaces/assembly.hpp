// The parts of a system or of a composite, and who gets each message that one of them sends.
#pragma once

#include "interfaces/behaviour.hpp"

namespace archec::interfaces {

/// A part that has a protocol plays by that alone. Any other plays by its code, and the parts inside it play too.
struct Player {
  sys::PartId part;
  const Behaviour* behaviour = nullptr;
};

/// A move that involves one player or several at once: a message from one source, or an internal action.
struct Action {
  struct Arrival {
    std::uint32_t player = 0;
    sys::PortId port;
  };

  std::uint32_t actor = none; ///< None for an input from the environment.
  const Act* internal = nullptr;
  sys::MessageId message;
  sys::LinkEnd source; ///< The port that sends it, or at which the environment gives it.
  std::vector<Arrival> arrivals;
  std::vector<sys::PortId> leaves_by; ///< The composite's own ports.
  bool is_open = false;               ///< It reaches a port with no link.
  bool reaches_a_blank = false;

  bool is_input() const { return actor == none; }
  /// Its port has links, and none of them takes it.
  bool goes_nowhere() const {
    return internal == nullptr && arrivals.empty() && leaves_by.empty() && !is_open && !reaches_a_blank;
  }
};

struct Assembly {
  /// Of the system, if `whole` is none. With `is_unfinished`, the environment may give any message that no link brings,
  /// also at a port that has links. Throws as Behaviours does.
  Assembly(Behaviours& behaviours, sys::PartId whole, bool is_unfinished = false);

  /// Its path inside the whole, or for the whole its component's name.
  std::string name_of(sys::PartId part) const;
  std::string name_of(std::uint32_t player) const { return name_of(players[player].part); }
  /// "acu.belt"; bare for the whole's own.
  std::string name_of(const sys::LinkEnd& port) const;

  const sys::System& system;
  sys::PartId whole;
  std::vector<Player> players;
  std::vector<Action> actions;
  /// The parts that have a link, and neither a protocol nor code. They take everything and send nothing, which is the
  /// best case for the others.
  std::vector<sys::PartId> blanks;
};

} // namespace archec::interfaces
