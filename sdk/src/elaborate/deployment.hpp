#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// Buses, routes and binaries.
void add_deployment(Context& cx);

} // namespace archec::elaborate
