#pragma once

#include "codegen/rehearsal.hpp"

namespace archec::difftest {

inline constexpr const char* pass_name = "difftest";

/// Whether the target's run was the simulator's, step for step and in its verdicts.
Result compare(const codegen::Rehearsal::Take& simulated, const codegen::Rehearsal::Take& generated,
               const std::string& target);

} // namespace archec::difftest
