#pragma once

#include "extension/options.hpp"
#include "system/system.hpp"

namespace archec::test {

/// Those that a pattern names by their plan, their own id or both, in the order written; all, if there is no pattern.
/// Throws Unusable for a pattern that names none.
std::vector<const sys::Case*> chosen_cases(const sys::System& system, const std::vector<Setting>& patterns);

} // namespace archec::test
