// The files that run a model's cases on its modules, and what comes back from them.
#pragma once

#include "codegen/rehearsal.hpp"
#include "extension/backend.hpp"

namespace archec::c {

inline constexpr const char* suite_program = "arche_tests";
inline constexpr const char* suite_pass = "c-tests";

/// With a `rehearsal`, the program can make its free runs too.
std::vector<GeneratedFile> suite_files(const Generation& request, std::span<const sys::Case* const> cases,
                                       const codegen::Rehearsal* rehearsal = nullptr);

// In outcomes.cpp
/// What `--results` has written, in order; a line that is cut off is left out.
std::vector<test::Outcome> outcomes_in(const std::filesystem::path& file, const Generation& request);

// In coverage.cpp
/// Of states, transitions and functions, by the files that gcov has left in the folder. Nothing if one is missing.
std::optional<std::vector<test::Measure>> coverage_in(const std::filesystem::path& folder, const prog::Program& program,
                                                      std::span<const GeneratedFile> files);

} // namespace archec::c
