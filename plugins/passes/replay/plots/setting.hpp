#pragma once

#include "figures/plot.hpp"
#include "judge/check.hpp"

namespace archec::replay {

/// The stretch around the result's first violation, with its deadline and its violations, and no lane yet.
figures::Plot empty_plot_for(const sys::System& system, const judge::Exhibit& exhibit, const Result& result,
                             Nanoseconds length);

} // namespace archec::replay
