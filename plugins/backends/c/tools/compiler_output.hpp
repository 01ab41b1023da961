// Reads what gcc, clang, clang-tidy and linkers print.
#pragma once

#include "report.hpp"

namespace archec::c::tools {

/// Each `FILE:LINE:COLUMN: warning: TEXT [TAG]` of a tool that ran in `folder`, and each error. The code is the tag as
/// it is written, and may be empty.
std::vector<Finding> tagged_messages(const std::string& output, const std::filesystem::path& folder);

/// The same with `cc-` codes, and the linker's errors as `link-error`.
std::set<Finding> build_messages(const std::string& output, const std::filesystem::path& folder);

} // namespace archec::c::tools
