// Requirements, contracts and verification cases, with the traces between them.
#pragma once

#include "native/systems.hpp"

namespace archec::sysml {

void add_requirements(Translation& t, Data& data, Blueprints& blueprints, const Systems& systems);

} // namespace archec::sysml
