#pragma once

#include "requirement.hpp"

namespace archec::verify::conflicts {

/// A subset that still `fails`, as the whole must, and of which no member can be left out.
Requirements minimal_in(const Requirements& whole, const std::function<bool(const Requirements&)>& fails);

} // namespace archec::verify::conflicts
