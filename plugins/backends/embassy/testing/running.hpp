// Building the workspace's tests, and running them.
#pragma once

#include "codegen/rehearsal.hpp"
#include "extension/backend.hpp"

namespace archec::embassy {

/// `--run`: reports each case, and each other test of the workspace.
void run_tests(const Generation& request, std::span<const GeneratedFile> files);

// In rehearsal.cpp
/// `difftest`: writes the files to the request's folder, and makes the rehearsal's runs.
void make_runs(const Generation& request, std::span<const GeneratedFile> files, codegen::Rehearsal& rehearsal);

} // namespace archec::embassy
