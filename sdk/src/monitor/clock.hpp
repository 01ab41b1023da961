// Arithmetic on `age` and `time`, whose result changes while nothing happens.
#pragma once

#include "system/system.hpp"

namespace archec::monitor {

/// The comparisons and other conditions in the property that read the clock, without the `and`, `or` and `not` around.
std::vector<const sys::Expr*> clock_tests(const sys::System& system, const sys::Property& property);

/// Whether what holds between two steps cannot matter to it.
bool is_judged_only_at_events(const sys::System& system, const sys::Property& property);

/// Whether something in the property could turn and turn back between two observations, and so go unseen.
bool samples_clock(const sys::System& system, const sys::Property& property);

} // namespace archec::monitor
