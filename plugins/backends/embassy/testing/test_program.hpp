// A program of tests that cargo has built.
#pragma once

#include "tools/cargo.hpp"

namespace archec::embassy {

/// The status of a program in which some test has failed.
inline constexpr int tests_failed = 101;

/// That of the crate `model`'s own tests; null if it was not built.
const tools::Executable* cases_in(const tools::CargoRun& build);

/// Runs every case, those that `cargo test` would leave out too, and has their outcomes written to `results`.
/// `settings` are more of those that arche-testing/src/settings.rs reads.
Finished run_cases(const Generation& request, const tools::Executable& program, const std::filesystem::path& results,
                   codegen::Texts settings = {});
/// What it has printed of a case or a free run that has no outcome.
codegen::Texts last_words_on(const std::string& name, const Finished& run);

/// A result for each of its tests that is no case.
std::vector<Result> run_other_tests(const Generation& request, const tools::Executable& program);

} // namespace archec::embassy
