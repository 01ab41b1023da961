// `--lint`.
#pragma once

#include "compile.hpp"

namespace archec::c::tools {

/// Analyses each source once with each tool, and adds a result for each tool.
void lint(const Generation& request, std::span<const Binary> binaries, Report& report);

/// Adds those results for code that could not be built.
void skip_lint(Findings& findings);

} // namespace archec::c::tools
