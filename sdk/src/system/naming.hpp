// Values, and what formulas read, in the model's words.
#pragma once

#include "system/system.hpp"

namespace archec::sys {

/// "6012rpm", "Manual", "True", "20ms"
std::string value_text(const System& system, TypeId id, const Value& value);

/// "ID_140.RPM", "prev(M.x)", "brakes.applied"
std::string name_of(const System& system, ObservableId id);

/// "abs(A.x - B.x)". What is more than arithmetic is left out as "...".
std::string name_of(const System& system, const Expr& expr);

} // namespace archec::sys
