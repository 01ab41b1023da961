#pragma once

#include "verify/charges.hpp"
#include "verify/enactment.hpp"

namespace archec::verify {

/// The counterexample as a sequence chart. `faults` are the ids of the failure modes in it.
std::shared_ptr<const figures::Drawing> chart_of(const Stage& stage, const Counterexample& example,
                                                 const Charge& charge, std::span<const std::string> faults = {});

} // namespace archec::verify
