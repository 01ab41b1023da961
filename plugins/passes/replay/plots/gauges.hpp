// From a model's types and values to a plot's lanes and numbers.
#pragma once

#include "figures/plot.hpp"
#include "system/system.hpp"

namespace archec::replay {

using figures::Plot;

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Of the kind that suits the type, with a series of each name.
Plot::Lane lane_for(const sys::System& system, sys::TypeId type, const Plot& plot,
                    const std::vector<std::string>& names);

/// A duration is in milliseconds. A text becomes one of the lane's labels.
double number_of(const sys::System& system, sys::TypeId type, const Value& value, Plot::Lane& lane);

/// Unless the lane has one there.
void add_limit(const sys::System& system, sys::TypeId type, const Value& value, const std::string& words,
               Plot::Lane& lane);

/// For a lane of two series: gives them the least and the greatest.
void add_extremes(std::span<const double> numbers, Nanoseconds now, Plot::Lane& lane);

} // namespace archec::replay
