// The exhaustive search. Threads expand states and look their successors up; one of them then adds those that are new,
// in order. So the result is the same for any number of threads, and the first counterexample is a shortest one.
#pragma once

#include "search/crew.hpp"
#include "search/report.hpp"
#include "search/space.hpp"

namespace archec::verify {

/// Throws Outgrown.
Report search_breadth_first(const Space& space, const Limits& limits, Crew& crew);

} // namespace archec::verify
