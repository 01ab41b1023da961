#pragma once

#include "figures/chart.hpp"
#include "interfaces/compatibility.hpp"

namespace archec::interfaces {

/// The way to the clash, and where each player stands before it.
figures::Chart chart_of(const Assembly& assembly, const Clash& clash);

} // namespace archec::interfaces
