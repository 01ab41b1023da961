// `--lint`.
#pragma once

#include "tools/cortex_m.hpp"

namespace archec::embassy::tools {

/// Adds the result `lint clippy`, and its findings.
void lint(const Cargo& cargo, const CortexM& cortex_m, Findings& findings, codegen::Report& report);
/// That result, after a build that failed.
void skip_lint(Findings& findings);

} // namespace archec::embassy::tools
