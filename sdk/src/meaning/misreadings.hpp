// Formulas that a reader might take a property for. A timeline is instructive if it tells the property from them:
// a response that comes late says more than one that never comes, and a trigger that never comes says nothing.
#pragma once

#include "meaning/outline.hpp"

namespace archec::meaning {

struct Misreadings {
  std::vector<sys::Property> properties;
  std::vector<std::size_t> of;    ///< For each, the property of the outline that it is mistaken for.
  std::vector<bool> ignores_atom; ///< For each, whether it takes an atom, or the trigger, for a constant.
};

/// Each has one piece changed wherever that stands: an atom to a constant, or a temporal operator to a simpler one.
Misreadings misreadings_of(const Outline& outline);

} // namespace archec::meaning
