// The parts and links of the chosen system.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// Also checks the components of which the system has no part.
void add_parts(Context& cx, const std::string& system);

void add_unused_components_as_parts(Context& cx);

} // namespace archec::elaborate
