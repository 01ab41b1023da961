#pragma once

#include "compile.hpp"

namespace archec::c::tools {

/// The user's `.clang-tidy`, in the target's folder or the one above it. Empty if there is none.
std::filesystem::path own_tidy_configuration(const std::filesystem::path& folder);

/// With no `configuration`, it runs our choice of checks. `flags` are the preprocessor's.
Analysis run_clang_tidy(const std::filesystem::path& program, const Source& source, std::span<const std::string> flags,
                        const std::filesystem::path& configuration);

/// Of a sound source it says nothing, and so does a program that does nothing. This has it read a fault in `scratch`.
bool finds_a_planted_fault(const std::filesystem::path& program, const std::filesystem::path& scratch);

} // namespace archec::c::tools
