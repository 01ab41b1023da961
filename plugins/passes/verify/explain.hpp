#pragma once

#include "extension/pass.hpp"
#include "system/system.hpp"

namespace archec::verify {

/// `--meaning`: says of each what it means, in a sentence and two timelines.
void explain(const sys::System& system, std::span<const sys::Check* const> checks, Step& step);

} // namespace archec::verify
