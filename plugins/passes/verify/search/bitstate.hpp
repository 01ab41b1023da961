// A search that keeps three bits of each state in place of the state. It gets much further in the same memory, and may
// take a new state for an old one, so it can find a counterexample and can never prove that there is none.
#pragma once

#include "search/report.hpp"
#include "search/space.hpp"

namespace archec::verify {

/// Depth first, for what one finite run can break. Throws Outgrown.
Report search_by_bits(const Space& space, const Limits& limits);

} // namespace archec::verify
