// Which lanes show a property: one for each thing that it tests, with the limits that it is compared with.
#pragma once

#include "plots/gauges.hpp"

namespace archec::replay {

/// What fills one lane.
struct Track {
  enum class Kind : std::uint8_t {
    Values,   ///< An expression for each series.
    Extremes, ///< A list.
    Event,
    Age,    ///< The time from which it counts.
    States, ///< Whether a part is in some state, which stands for all of that part's.
  };

  Kind kind = Kind::Values;
  std::vector<const sys::Expr*> exprs;
};

/// Adds the lanes to the plot, and gives a track for each.
std::vector<Track> tracks_of(const sys::System& system, const sys::Property& property, Plot& plot);

} // namespace archec::replay
