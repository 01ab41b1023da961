// Carries out a plan's steps.
#pragma once

#include "plan.hpp"

namespace archec::host {

/// The exit statuses, from best to worst.
enum class Status : std::uint8_t { Passed, Failed, Unusable };

/// Loads each step's pass, and lets it check its options. Reports a frontend that the model needs and may not have.
void validate_steps(const Plan& plan, Plugins& plugins, Diagnostics& problems);

/// Runs the steps until one stops the run. Those that did not run become `skip` results.
Status run_steps(const Plan& plan, Plugins& plugins, Sources& sources, Findings& findings);

} // namespace archec::host
