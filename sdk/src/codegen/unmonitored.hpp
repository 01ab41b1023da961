// What is not monitored must not pass for monitored.
#pragma once

#include "codegen/deployment.hpp"
#include "codegen/lowered.hpp"

namespace archec::codegen {

/// Of each check that has no monitor, or only for a piece of it, and of those that no binary monitors. `monitors` is
/// what the user could feed instead, such as "arche_monitors.h". Nothing, if there are no monitors at all.
std::vector<Diagnostic> what_is_unmonitored(const Deployment& deployment, const Lowered& lowered,
                                            std::string_view monitors);

} // namespace archec::codegen
