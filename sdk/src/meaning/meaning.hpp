// What a requirement says, in a sentence and two timelines. Start here.
#pragma once

#include "meaning/illustration.hpp"

namespace archec::meaning {

struct Meaning {
  std::string sentence; ///< It calls the atoms by their letters.
  std::vector<Atom> atoms;
  std::vector<std::string> remarks;
  std::vector<Illustration> illustrations;
};

/// The check must have a property. It may be called on several threads at once.
Meaning meaning_of(const sys::System& system, const sys::Check& check);

} // namespace archec::meaning
