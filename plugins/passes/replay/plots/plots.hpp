// Plots of violations. The logs are read a second time for them, as far as the last that is shown: only then is it
// known which signals matter, and when. So judging stays as fast as it is, and a plot has every value.
#pragma once

#include "each.hpp"

#include "judge/check.hpp"

namespace archec::replay {

class Run;

/// By the number of the result that failed.
using Exhibits = std::map<std::size_t, judge::Exhibit>;

Exhibits exhibits_of(const Run& run, std::span<const Result> results);

/// Of one drive.
struct Failures {
  std::span<const log::Recording> logs;
  Nanoseconds length = 0;
  std::span<Result> results;
  Exhibits exhibits;
};

/// Gives each check that failed a plot of its first violation, in the first drive in which it did. What gets none,
/// `findings` say. Throws Unusable.
void add_plots(const Fleet& fleet, std::span<const Failures> drives, unsigned jobs, Findings& findings);

} // namespace archec::replay
