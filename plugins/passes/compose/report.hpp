// What a search came to, as a result for each requirement.
#pragma once

#include "search.hpp"

namespace archec::compose {

/// Those of the rounds, in order, and then the others.
std::vector<Result> results_of(const Outcome& outcome, std::span<const Demand> demands);

} // namespace archec::compose
