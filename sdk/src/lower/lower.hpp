#pragma once

#include "lower/refusal.hpp"
#include "program/program.hpp"

namespace archec::lower {

/// The components of the system's parts, and its links. Throws Refusal.
std::unique_ptr<prog::Program> lower(const sys::System& system);

} // namespace archec::lower
