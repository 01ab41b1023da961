// Runs with random stimuli, made on the simulator and written down so that other code can make them too.
#pragma once

#include "codegen/rehearsal.hpp"
#include "lower/environment.hpp"

namespace archec::difftest {

class FreeRuns {
public:
  /// Gives the rehearsal its cues.
  FreeRuns(const prog::Program& program, const lower::Environment& environment, codegen::Rehearsal& rehearsal);

  /// Adds it to the rehearsal, and gives what came of it. Throws Unusable if its trace cannot be written.
  test::Outcome draw(std::int64_t seed, std::uint64_t stimuli, const std::filesystem::path& trace);

private:
  class Run;

  codegen::Rehearsal& rehearsal_;
  engine::Image image_;
  std::size_t first_fault_ = 0;        ///< Among the cues.
  std::vector<Nanoseconds> durations_; ///< The model's.
  Nanoseconds tick_;
};

} // namespace archec::difftest
