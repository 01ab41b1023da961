// Which cases verify which requirements.
#pragma once

#include "system/system.hpp"

namespace archec::sys {

/// Whether the check is of a requirement that the case verifies, or of one inside that.
bool verifies(const System& system, const Case& test, const Check& check);
/// By requirement: the cases that verify it or one around it, in the order written.
std::vector<std::vector<CaseId>> verifying_cases(const System& system);

} // namespace archec::sys
