// What a seed adds to a run: open inputs and spontaneous transitions, at moments drawn at random.
#pragma once

#include "lower/environment.hpp"
#include "simulation/simulation.hpp"

namespace archec::simulate {

class Chance {
public:
  Chance(const prog::Program& program, const lower::Environment& environment, std::int64_t seed);

  /// How many slots it needs in the agenda.
  std::size_t slots() const { return sources_.size(); }
  /// Starts the simulation, and draws its first moments.
  void start(simulation::Simulation& run);
  /// One of its own slots, counted from 0, is due.
  void act(std::size_t slot, simulation::Simulation& run);

private:
  /// A periodic input, a port's other inputs, or a part's spontaneous transitions.
  struct Source {
    std::optional<Nanoseconds> period;
    std::vector<prog::ProcedureId> inputs;
    sys::PartId part;
    std::vector<const prog::Transition*> transitions;
  };

  static void schedule(std::size_t slot, Nanoseconds delay, simulation::Simulation& run);
  Nanoseconds draw_gap(const Source& source);
  Nanoseconds draw_ticks(Nanoseconds most);

  simulation::Dice dice_;
  std::vector<Nanoseconds> durations_;
  std::vector<double> weights_; ///< For each duration, with those of the ones before it.
  Nanoseconds tick_ = 1;
  std::vector<Source> sources_;
};

} // namespace archec::simulate
