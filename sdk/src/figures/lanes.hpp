// One lane of a plot.
#pragma once

#include "figures/plot.hpp"
#include "figures/svg.hpp"

namespace archec::figures {

struct TimeAxis {
  Nanoseconds from = 0;
  Nanoseconds to = 0;
  double left = 0;
  double width = 0;
  std::optional<Nanoseconds> broken_at;

  double right() const { return left + width; }
  /// A time outside the stretch is at its edge.
  double x_of(Nanoseconds time) const;
};

/// 1, 2 or 5 times a power of ten, which goes into `length` at most `most` times.
double round_step(double length, int most);

double height_of(const Plot::Lane& lane);
/// What its name and its scale take, left of the axis.
double margin_for(const Plot::Lane& lane);
void paint_lane(const Plot::Lane& lane, const TimeAxis& axis, double top, Svg& svg);

} // namespace archec::figures
