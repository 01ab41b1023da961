// What the monitors that judge logs and simulations make of a timeline. Nothing is drawn unless they agree.
#pragma once

#include "meaning/timeline.hpp"

namespace archec::meaning {

struct Monitored {
  std::optional<Nanoseconds> broken_at; ///< The first violation.
  bool awaits = false;                  ///< A response is still owed at the end.
  bool gave_up = false;
};

Monitored monitored(const sys::System& bare, const Outline& outline, const Run& run);

} // namespace archec::meaning
