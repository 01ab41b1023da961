// The table of failure modes and their effects: what the model declares, beside what the search has found.
#pragma once

#include "extension/pass.hpp"
#include "proof/trial.hpp"

namespace archec::verify {

/// As `fmea.md` and `fmea.csv`. Throws Unusable.
void write_fmea(const Stage& stage, const Settings& settings, std::span<const Trial> trials, const Setting& folder,
                Step& step);

} // namespace archec::verify
