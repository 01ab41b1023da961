#pragma once

#include "system/system.hpp"

namespace archec::verify {

/// Whether a run breaks it just the same with more or fewer steps that show it nothing new. It may say no wrongly.
bool ignores_quiet_steps(const sys::System& system, const sys::Property& property);

} // namespace archec::verify
