// The conditions of refinement that the parts' actions decide, whatever their order.
#pragma once

#include "interfaces/assembly.hpp"

namespace archec::interfaces {

/// Each one that is broken, as "CONDITION: how".
std::vector<std::string> broken_conditions(const Assembly& assembly, const Behaviour& protocol);

} // namespace archec::interfaces
