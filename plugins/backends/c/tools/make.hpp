// Running make.
#pragma once

#include "codegen/tools/toolchain.hpp"

namespace archec::c::tools {

/// Removes the program and the objects of earlier builds, which a compiler that writes nothing would leave to pass for
/// its own.
void remove_products(const std::filesystem::path& folder, const std::string& program);

/// Has make build everything anew, since a warning is only given then, and make does not notice a change of CC or
/// CFLAGS.
Finished run_make(const std::vector<std::string>& words, unsigned jobs, const std::filesystem::path& folder);

} // namespace archec::c::tools
