// Where a timeline's deadlines and other durations run.
#pragma once

#include "meaning/reading.hpp"

namespace archec::meaning {

struct Bracket {
  Nanoseconds from = 0;
  std::optional<Nanoseconds> to; ///< Nothing: it waits for ever.
  std::string label;

  bool operator==(const Bracket&) const = default;
};

/// Those of the first broken claim, or else of each property's most telling one up to `end`.
std::vector<Bracket> brackets_of(Reading& reading, const Run& run, Nanoseconds end);

} // namespace archec::meaning
