// Tells which of some procedures a move has run, on a stage that counts.
#pragma once

#include "search/lookout.hpp"

namespace archec::verify {

struct Tripwire {
  Address runs = 0;
  Marks marks = 0;
};

class TripwirePost : public Lookout {
public:
  TripwirePost(const Stage& /*stage*/, const std::vector<Tripwire>& wires, engine::Engine& engine)
      : memory_(engine.memory()), wires_(wires) {}

  /// Only a move that it sees can run one, so the counts are zero before each.
  void observe() override {
    for (const Tripwire& wire : wires_)
      if (std::exchange(memory_[wire.runs], 0) != 0) marks_ |= wire.marks;
  }

protected:
  Word* memory_;

private:
  const std::vector<Tripwire>& wires_;
};

} // namespace archec::verify
