#pragma once

#include "meaning/picture.hpp"

namespace archec::meaning {

/// A timeline with what must be said of it, or only those words.
struct Illustration {
  std::optional<Picture> picture;
  std::vector<std::string> remarks;
};

/// A timeline on which the outline holds and one on which it fails, or in place of either why there is none. Any that
/// follow are caveats.
std::vector<Illustration> illustrations_of(const sys::System& model, Outline outline);

} // namespace archec::meaning
