// Makes the moves of a trace, and refuses any that the model could not make then.
#pragma once

#include "simulation/simulation.hpp"
#include "trace/moves.hpp"

namespace archec::simulate {

class Follower {
public:
  explicit Follower(simulation::Simulation& run);

  /// Up to the instant `end`, if there is one. Gives how many moves the last instant had. Throws Unusable.
  std::uint64_t follow(trace::Moves& moves, const Setting& file, std::optional<Nanoseconds> end, Findings& findings);

private:
  /// Gives why it could not be made; empty if it was.
  using Make = std::function<std::string()>;

  void make(const trace::Move& move);
  void add_start(const std::string& name);
  std::string take(std::uint32_t slot);
  void reach(Nanoseconds time, Location where);

  simulation::Simulation& run_;
  const engine::Image& image_;
  std::unordered_map<std::string, Make> moves_;
  std::uint64_t in_instant_ = 0;
};

} // namespace archec::simulate
