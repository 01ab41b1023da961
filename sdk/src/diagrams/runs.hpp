// Test cases as sequence diagrams: what the simulator does in each.
#pragma once

#include "diagrams/diagrams.hpp"
#include "extension/catalogue.hpp"

namespace archec::diagrams {

struct CaseChart {
  std::optional<Chart> chart;
  std::string trouble; ///< Why there is none.
};

/// One for each of the design's cases. Throws Unusable if a fault's plugin is broken.
std::vector<CaseChart> case_charts(const Design& design, Catalogue& plugins);

} // namespace archec::diagrams
