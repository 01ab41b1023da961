// A trace as `candump -L` would have recorded it: only the frames.
#pragma once

#include "trace/writer.hpp"

namespace archec::trace {

std::unique_ptr<Writer> open_candump(const sys::System& system, const Setting& file);

} // namespace archec::trace
