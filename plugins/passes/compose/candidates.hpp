// The parts and components that may be tried for a requirement.
#pragma once

#include "draft.hpp"

namespace archec::compose {

/// A draft in which one part is put forward for a requirement.
struct Candidate {
  Draft draft;
  std::size_t part = 0;
  bool is_new = false;

  std::string title() const {
    return "`" + draft.component_of(part).name + (is_new ? "`" : "`, which is there already");
  }
};

/// The parts that are there come first, since they cost nothing.
std::vector<Candidate> candidates_for(const Demand& demand, const Draft& draft, const sys::System& library);

/// The candidate first, and then the other parts that the requirement names.
Draft trial_of(const Candidate& candidate, const Demand& demand);

/// Otherwise it could satisfy the requirement only by having nothing to do with it.
bool bears_on(const Draft& trial, const Demand& demand);

} // namespace archec::compose
