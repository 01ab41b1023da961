// One case in `arche_tests.c`.
#pragma once

#include "testing/bench.hpp"

#include "codegen/case_plan.hpp"

namespace archec::c {

/// Gives the name of its `arche_test_case_t`.
std::string write_case(Bench& bench, const codegen::CasePlan& plan);

} // namespace archec::c
