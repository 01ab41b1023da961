// `--build` and `--lint`.
#pragma once

#include "extension/backend.hpp"

namespace archec::c {

/// Runs each Makefile among the files, and compiles alone each source in the folder itself that none of them compiles.
/// With `lint`, the analysers follow. All that they find is added to the step's findings; gives whether all was built.
bool build(const Generation& request, std::span<const GeneratedFile> files);

} // namespace archec::c
