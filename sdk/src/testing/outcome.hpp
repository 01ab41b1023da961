// Running one case, and all that comes of it.
#pragma once

#include "extension/options.hpp"
#include "lower/script.hpp"
#include "testing/coverage.hpp"

namespace archec::engine {
class Precompiled;
} // namespace archec::engine

namespace archec::test {

inline constexpr const char* pass_name = "test";

struct Limits {
  std::uint64_t most_steps = 0;
  bool counts_coverage = false;
  /// Otherwise an outcome has only the checks that its case verifies or breaks, since cases times checks may be
  /// millions.
  bool keeps_every_check = false;
};

struct Outcome {
  const sys::Case* test = nullptr;
  Result result;
  /// The monitors' verdicts on its run, by the numbers of the system's checks; none if it did not run.
  std::map<std::size_t, Result> checks;
  std::vector<Diagnostic> diagnostics;
  std::vector<Note> doubts; ///< Those of its notes that say that it checked less than it seems to.
  bool judged_anything = false;
  Hits hits;
  std::string failure; ///< The first, without its place.

  bool ran() const { return result.counts().contains("steps"); }
};

/// How a case's note starts, if it has broken a check that it does not verify.
std::string broken_note(const std::string& check);
/// How a case's note starts, if the monitor of a requirement that it verifies ended in neither `pass` nor `fail`.
std::string unsettled_note(const std::string& requirement, Verdict monitor);

/// It may be called on several threads at once. Throws Unusable if the trace cannot be written.
Outcome run_case(const engine::Precompiled& system, const sys::Case& test, const lower::Script& script,
                 const Limits& limits, const std::optional<Setting>& trace);

/// For a case that was not run, and why.
Outcome not_run(const sys::Case& test, Verdict verdict, std::string reason);

} // namespace archec::test
