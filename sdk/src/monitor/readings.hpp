// The values that a property read, for the message that tells of its violation.
#pragma once

#include "monitor/engine.hpp"

namespace archec::monitor {

struct Observation {
  const sys::System& system;
  std::span<const Value> observed;
  std::function<std::string(sys::PartId)> name_states; ///< Only the present one has it.
};
inline Observation present(const Engine& engine) { return {engine.system(), engine.observed(), engine.name_states}; }

/// What the property reads: "M.x = 3, brakes is in Idle". Events are left out.
std::string values_read(const Observation& seen, const sys::Property& property, std::span<const Value> captured);

} // namespace archec::monitor
