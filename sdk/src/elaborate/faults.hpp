// Faults, and the failure modes that inject them.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

sys::Fault fault_of(const Scope& scope, const model::Fault& written);
void add_failure_modes(Context& cx);

} // namespace archec::elaborate
