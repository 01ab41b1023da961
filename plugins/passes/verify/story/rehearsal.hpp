#pragma once

#include "story/as_case.hpp"

namespace archec::verify {

/// Whether the counterexample's stimuli break the same when they are given as a case gives them: in the simulator's own
/// order of steps, with the longest latencies, and with guards in words false.
bool rehearses_alike(const Accusation& accusation);

} // namespace archec::verify
