// One case in Rust: its test, and a module for all that the test's lines name.
#pragma once

#include "testing/bench.hpp"

#include "codegen/case_plan.hpp"

namespace archec::embassy {

struct CaseSite {
  std::filesystem::path folder; ///< Of its module, under `cases`.
  std::string name;             ///< Of its test, and of its module.
  std::size_t number = 0;       ///< Among those that can run, from 1.
};

/// Writes the test to `tests`, and gives the module.
GeneratedFile write_case(Bench& bench, const codegen::CasePlan& plan, const CaseSite& site, Source& tests);
/// For one that cannot run.
void write_refusal(const codegen::CasePlan& plan, const std::string& name, Source& tests);

} // namespace archec::embassy
