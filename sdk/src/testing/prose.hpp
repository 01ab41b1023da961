#pragma once

#include "system/system.hpp"

namespace archec::test {

/// Why the text of a requirement was not judged, though it seems meant to be; or nothing.
std::string slip_in_text(const sys::System& system, const sys::Check& check);

} // namespace archec::test
