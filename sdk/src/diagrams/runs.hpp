// Test cases as sequence diagrams: what the simulator does in each.
#pragma once

#include "diagrams/diagrams.hpp"
#include "lower/script.hpp"

namespace archec::diagrams {

struct CaseChart {
  std::optional<Chart> chart;
  std::string trouble; ///< Why there is none.
};

class CaseRuns {
public:
  /// Loads the plugins of their faults. Throws Unusable if one is broken.
  CaseRuns(const Design& design, Catalogue& plugins);

  /// One for each of the design's cases.
  std::vector<CaseChart> charts(unsigned jobs) const;

private:
  const Design& design_;
  std::map<const sys::System*, std::unique_ptr<prog::Program>> programs_;
  std::vector<std::unique_ptr<lower::Script>> scripts_; ///< These two have an item for each case.
  std::vector<std::string> troubles_;
};

} // namespace archec::diagrams
