#pragma once

#include "extension/pass.hpp"
#include "program/program.hpp"

namespace archec::verify {

/// The model checker: adds a verdict for each check that is wanted. Throws Unusable and lower::Refusal.
void prove(prog::Program& program, Step& step);

} // namespace archec::verify
