// Conditions that read the same state or value, and so cannot take their truths one by one.
#pragma once

#include "meaning/timeline.hpp"

namespace archec::meaning {

struct Family {
  Atoms members = 0;
  std::vector<Atoms> ways; ///< Which of them can hold together.
  bool is_complete = true; ///< Otherwise its ways were found by trying some values, and there may be more.
  bool is_assumed = false; ///< It is one atom, of which nothing could be worked out.
};

/// Each atom is in one.
std::vector<Family> families_of(const sys::System& model, std::span<const Atom> atoms);

} // namespace archec::meaning
