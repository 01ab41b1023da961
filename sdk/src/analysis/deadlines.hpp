#pragma once

#include "system/system.hpp"

namespace archec::sys {

/// A time within which a part must act.
struct Deadline {
  Nanoseconds length = 0;
  Location where;
  std::string text;
};

/// For each part. A bound of zero is no deadline: it says "in the same step", which any thread can do.
std::vector<std::vector<Deadline>> deadlines_of_parts(const System& system);

} // namespace archec::sys
