// `--build` and `--lint`.
#pragma once

#include "extension/backend.hpp"

namespace archec::embassy {

/// Builds the workspace for this machine, and checks it for a Cortex-M. With `lint`, clippy follows. All that they find
/// is added to the step's findings; gives whether all was built.
bool build(const Generation& request, std::span<const GeneratedFile> files);

} // namespace archec::embassy
