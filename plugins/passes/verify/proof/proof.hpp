#pragma once

#include "extension/pass.hpp"
#include "program/program.hpp"

namespace archec::verify {

/// Throws Unusable for options that cannot be used.
void validate_limits(const Options& options);

/// The model checker: adds a verdict for each check that is wanted. Throws Unusable and lower::Refusal.
void prove(prog::Program& program, Step& step);

} // namespace archec::verify
