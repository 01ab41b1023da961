#pragma once

#include "translation.hpp"

#include "system/system.hpp"

namespace archec::xmi {

/// Where two transitions from one state are enabled at once, UML may take either, and Arche takes the first. A proof
/// then covers only one of the model's meanings, so each such place is a loss.
void report_conflicts(Translation& t, const sys::System& system);

/// UML tests the guards of all regions before any acts, and leaves their order open. Arche runs them one after another.
/// That is a loss wherever the order can show.
void report_races(Translation& t, const sys::System& system);

} // namespace archec::xmi
