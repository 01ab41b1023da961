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

/// What the property reads, as it stands now: "M.x = 3, brakes is in Idle". Events are left out.
std::string values_read(const Engine& engine, const sys::Property& property, std::span<const Value> captured);

} // namespace archec::monitor
