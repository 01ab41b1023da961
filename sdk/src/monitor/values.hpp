// Values in the model's words, for messages.
#pragma once

#include "monitor/engine.hpp"

namespace archec::monitor {

/// "6012rpm", "Manual", "True", "20ms"
std::string value_text(const sys::System& system, sys::TypeId id, const Value& value);

/// "ID_140.RPM", "prev(M.x)", "brakes.applied"
std::string name_of(const sys::System& system, sys::ObservableId id);

/// "abs(A.x - B.x)". What is more than arithmetic is left out as "...".
std::string name_of(const sys::System& system, const sys::Expr& expr);

struct Observation {
  const sys::System& system;
  std::span<const Value> observed;
  std::function<std::string(sys::PartId)> name_states; ///< Only the present one has it.
};
inline Observation present(const Engine& engine) { return {engine.system(), engine.observed(), engine.name_states}; }

/// What the property reads: "M.x = 3, brakes is in Idle". Events are left out.
std::string values_read(const Observation& seen, const sys::Property& property, std::span<const Value> captured);

} // namespace archec::monitor
