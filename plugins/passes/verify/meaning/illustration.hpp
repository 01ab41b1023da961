#pragma once

#include "outline.hpp"

namespace archec::verify::meaning {

/// A timeline on which the outline holds and one on which it fails, or in place of either why there is none.
std::vector<std::string> illustration_of(const sys::System& model, Outline outline);

} // namespace archec::verify::meaning
