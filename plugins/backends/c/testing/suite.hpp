// The files that run a model's cases on its modules, and what comes back from them.
#pragma once

#include "codegen/outcomes.hpp"
#include "codegen/rehearsal.hpp"

namespace archec::c {

inline constexpr const char* suite_program = "arche_tests";
inline constexpr codegen::Harness harness{.pass = "c-tests", .target = "c", .language = "C"};

/// With a `rehearsal`, the program can make its free runs too.
std::vector<GeneratedFile> suite_files(const Generation& request, std::span<const sys::Case* const> cases,
                                       const codegen::Rehearsal* rehearsal = nullptr);

// In coverage.cpp
/// Of states, transitions and functions, by the files that gcov has left in the folder. Nothing if one is missing.
std::optional<std::vector<test::Measure>> coverage_in(const std::filesystem::path& folder, const prog::Program& program,
                                                      std::span<const GeneratedFile> files);

} // namespace archec::c
