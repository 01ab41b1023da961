#pragma once

#include "wiring/recording.hpp"

#include "codegen/binary_plan.hpp"

namespace archec::embassy {

/// Whether the case may act on the binary otherwise than by giving it messages, as no driver can: by a fault inside it,
/// a stub, a `fire`, a call, or by setting a variable.
bool meddles(const Recording& recording, const codegen::BinaryPlan& plan, const codegen::Deployment& deployment);

} // namespace archec::embassy
