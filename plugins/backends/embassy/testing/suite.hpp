// The model's cases as the tests of the crate `model`: `model/src/cases.rs`, and all under it.
#pragma once

#include "library/library.hpp"

#include "codegen/case_plan.hpp"
#include "codegen/outcomes.hpp"
#include "codegen/rehearsal.hpp"

namespace archec::embassy {

inline constexpr codegen::Harness harness{.pass = "embassy-tests", .target = "embassy", .language = "Rust"};

class Suite {
public:
  /// It adds to the Program, and so comes before the Library. With a `rehearsal`, a test makes its free runs too.
  Suite(const Generation& request, const codegen::Lowered& firmware, const codegen::Rehearsal* rehearsal = nullptr);

  /// Adds nothing if there is nothing to run.
  void add_to(Library& library) const;

private:
  const codegen::Rehearsal* rehearsal_;
  codegen::Lowered desk_;
  std::deque<codegen::CasePlan> plans_;
};

} // namespace archec::embassy
