// A trace as JSON lines, which hold all of a run.
#pragma once

#include "trace/writer.hpp"

namespace archec::trace {

std::unique_ptr<Writer> open_json_lines(const sys::System& system, const Setting& file, const Heading& heading);

} // namespace archec::trace
