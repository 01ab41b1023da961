// How a case takes a part's place. The part is still in the simulated system, so faults must keep its own sends out.
#pragma once

#include "judge/traffic.hpp"

#include <set>

namespace archec::replay {

class StandIn {
public:
  StandIn(const sys::System& system, sys::PartId part);

  /// Whether it is the part, or one inside it.
  bool covers(sys::PartId part) const;
  /// The faults to start the case with.
  std::vector<std::string> faults() const;
  /// The ports at which the part sends the message to the rest of the system.
  std::vector<sys::LinkEnd> outlets_of(sys::MessageId message) const;
  /// The case's statements that send `call`, a message with its values, from there.
  std::string send(const sys::LinkEnd& outlet, sys::MessageId message, const std::string& call) const;

  /// A part outside that may have sent the message too; none if there is no such part.
  sys::PartId rival_for(sys::MessageId message) const;
  /// A part outside that takes the message from the environment and acts on it; none if there is no such part.
  sys::PartId awaits_from_environment(sys::MessageId message) const;
  /// Whether the part may send in its first step, which is taken before a case can stop it.
  bool sends_at_start() const;

private:
  /// One direction of a link.
  struct Flow {
    sys::LinkEnd from;
    sys::LinkEnd to;
    bool lossy = false;
  };

  bool feeds_only_the_part(const sys::LinkEnd& port) const;

  const sys::System& system_;
  sys::PartId part_;
  judge::Traffic traffic_;
  std::vector<Flow> flows_;
  std::set<sys::LinkEnd> outlets_;
  std::set<sys::LinkEnd> feeders_; ///< Ports outside whose messages would fill a link to the frozen part.
  /// If the feeders cannot all be dropped without harm to others, the part runs on, and its outlets are dropped
  /// instead.
  bool freezes_ = true;
};

} // namespace archec::replay
