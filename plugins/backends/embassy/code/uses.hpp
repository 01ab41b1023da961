// A file's `use` lines, in rustfmt's order.
#pragma once

#include "codegen/texts.hpp"

#include <set>

namespace archec::embassy {

/// A line for each module, of the paths that are of the file's `own` crate or else of the others.
codegen::Texts use_lines(const std::set<std::string>& paths, bool own);

/// As rustfmt sorts names: `_` first, capitals before small letters, and numbers by their value.
bool sorts_before(std::string_view a, std::string_view b);

} // namespace archec::embassy
