#pragma once

#include "program/program.hpp"

#include <set>

namespace archec::prog {

/// Each that is more than zero and known before the run: of timers, latencies, messages' periods and formulas.
std::set<Nanoseconds> durations_of(const Program& program);

/// The same without the formulas'.
std::set<Nanoseconds> durations_in_behaviour(const Program& program);

void add_durations(const Program& program, const Unit& unit, std::set<Nanoseconds>& found);

/// Their greatest common divisor; a millisecond if there are none.
Nanoseconds tick_of(const std::set<Nanoseconds>& durations);

} // namespace archec::prog
