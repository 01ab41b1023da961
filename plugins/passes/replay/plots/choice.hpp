#pragma once

#include "figures/plot.hpp"

namespace archec::replay {

/// Of a filled plot with too many lanes to show, keeps the most telling, and says so in its caption.
void keep_telling_lanes(figures::Plot& plot);

} // namespace archec::replay
