#pragma once

#include "analysis/flows.hpp"

namespace archec::judge {

/// The longest that a message with a period may stay away: its period and its tolerance, which is half a period unless
/// it is given. Logs and generated code are held to the same.
inline std::optional<Nanoseconds> longest_gap(const sys::Message& message) {
  if (!message.period) return std::nullopt;
  return sys::total_time(*message.period, message.tolerance.value_or(*message.period / 2));
}

} // namespace archec::judge
