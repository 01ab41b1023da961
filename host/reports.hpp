// Hands what a run found to the reporters.
#pragma once

#include "steps.hpp"

namespace archec::host {

/// Reports and drops the plan's reports that may not be written: their plugin is not allowed, or their place is taken.
void validate_reports(Plan& plan, const Plugins& plugins, Diagnostics& problems);

/// Writes the plan's files and then the terminal's report, which so tells of any file that could not be written.
/// Gives the run's exit status.
Status write_reports(const Plan& plan, Plugins& plugins, Findings& findings, Status status);

/// Throws Unusable if anything written to standard output was lost.
void flush_standard_output();

} // namespace archec::host
