// Breaks the long lines of generated Rust as rustfmt would, so that generating needs no rustfmt.
#pragma once

#include "codegen/files.hpp"

namespace archec::embassy {

/// Each statement and each head of an item must be on one line, with rustfmt's indentation and spacing. The pieces of a
/// line keep its origin, and landmarks move with their lines. A line that it cannot read stays as it is.
GeneratedFile laid_out(GeneratedFile file);

} // namespace archec::embassy
