// The flows that the engine itself makes: from moves into code, and through ports, faults and links.
#pragma once

#include "slice/code_flows.hpp"

namespace archec::verify {

class Wiring {
public:
  explicit Wiring(Flows& flows) : flows_(flows), stage_(flows.stage()), code_(flows) {}

  void wire();

private:
  void wire_move(MoveId id);
  void wire_timers(const CodeFlows::Owner& owner);
  void wire_faults(const engine::Crossing& crossing);
  void wire_hops(const engine::Crossing& crossing);
  void wire_runaways(sys::PartId id);
  void wire_reactions(sys::PartId part);
  void hand_on(const Passing& from, const Passing& to, std::size_t words);
  void hand_to(const Passing& from, const CodeFlows::Frame& to, std::size_t words);

  Flows& flows_;
  const Stage& stage_;
  CodeFlows code_;
};

} // namespace archec::verify
