#pragma once

#include "extension/pass.hpp"
#include "system/system.hpp"

namespace archec::verify {

/// `--conflicts`: adds the sets of these that no implementation could meet together.
void find_conflicts(const sys::System& system, std::span<const sys::Check* const> checks, Step& step);

} // namespace archec::verify
