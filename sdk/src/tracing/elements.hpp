// What satisfies a requirement, in words.
#pragma once

#include "system/system.hpp"

namespace archec::tracing {

/// "component", "state", …
const char* noun_for(sys::Element::Kind kind);

/// A transition has no name of its own, and gets that of its block with its ends and its trigger.
std::string name_of(const sys::System& system, const sys::Element& element);

} // namespace archec::tracing
