// `verify --interfaces`
#pragma once

#include "extension/pass.hpp"

namespace archec::verify {

/// Of the chosen system or else of all, and of the components that no system uses.
void check_interfaces(Step& step);

} // namespace archec::verify
