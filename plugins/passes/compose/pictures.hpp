// The system as it stood after each round.
#pragma once

#include "search.hpp"

#include "codegen/files.hpp"

namespace archec::compose {

struct Pictures {
  std::vector<GeneratedFile> files;
  std::map<std::string, Drawings> figures; ///< By the id of the round's requirement.
};

/// A block and an internal block diagram for each round that was completed. Throws Unusable.
Pictures pictures_of(const Outcome& outcome, const Bench& bench, Findings& findings);

} // namespace archec::compose
