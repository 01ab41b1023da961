// The runs that `difftest` has a backend's code make, and what comes of them.
#pragma once

#include "testing/outcome.hpp"

namespace archec::codegen {

struct Rehearsal {
  /// Something that a free run can be told to do: a procedure of the environment, or else a spontaneous transition.
  struct Cue {
    std::string name; ///< Of its move.
    prog::ProcedureId procedure;
    sys::PartId part;
    const prog::Transition* transition = nullptr;
  };
  /// All that is due before `time` is taken first, and if it comes `after_instant` all that is due then too.
  struct Turn {
    Nanoseconds time = 0;
    bool after_instant = false;
    std::optional<std::size_t> cue; ///< The last turn has none.
  };
  /// It goes on after a run-time error, as firmware does.
  struct FreeRun {
    std::string name;
    std::int64_t seed = 0;
    std::vector<Turn> turns;
    std::vector<std::int64_t> choices; ///< All that it is asked for, in order.
  };
  struct Take {
    test::Outcome outcome;       ///< A monitor that could not judge all that it should has the verdict Skip.
    std::filesystem::path trace; ///< Empty if the case could not run.
  };

  std::vector<const sys::Case*> cases;
  const prog::Rig* environment = nullptr;
  std::vector<Cue> cues;
  std::vector<FreeRun> runs;
  std::uint64_t most_steps = 0; ///< Of each run.
  bool sanitizes = false;

  // The backend fills these in.
  std::map<std::string, Take> takes; ///< By the name of each case and free run that came to its end.
  std::vector<std::string> trouble;  ///< The last words of a program that could not be built, or that crashed.

  /// The free runs, for a harness to read. Each has a line for its name, its seed, its choices after their number, and
  /// each of its turns: a time, 1 if it comes after its instant, and its cue or -1.
  std::string cues_text() const;
  /// The traces in that folder are 1.jsonl and so on, for each case that can run and then for each free run.
  void add_takes(std::vector<test::Outcome> outcomes, const std::filesystem::path& traces);
};

} // namespace archec::codegen
