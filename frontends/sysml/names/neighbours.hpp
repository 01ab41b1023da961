// A file, and the files beside it whose packages it names.
#pragma once

#include "extension/frontend.hpp"
#include "syntax/tree.hpp"

namespace archec::sysml {

/// The file itself comes first. Their syntax errors are added to `found`. May throw Mistake.
std::deque<Document> read_with_neighbours(const Importing& file, Diagnostics& found);

} // namespace archec::sysml
