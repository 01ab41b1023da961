// Renaming, which is tried on every model that it touches before it is offered.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

/// The name at the caret. Throws Refusal if there is none, or it cannot be renamed.
Edit renamable_at(const Caret& caret);
/// The edits, by URI. Throws Refusal unless every model means the same after them.
std::map<std::string, std::vector<Edit>> rename_at(const Caret& caret, std::string name);

} // namespace archec::lsp
