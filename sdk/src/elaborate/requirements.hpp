// Requirements, chains and test cases, and the links between them and the design.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// With chains, definitions, monitor conditions and bounds.
void add_requirements(Context& cx);

/// In cases.cpp: failure modes, plans and cases.
void add_cases(Context& cx);

/// In tracing.cpp: what satisfies, verifies and derives from what.
void add_traces(Context& cx);

} // namespace archec::elaborate
