#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// The links that a system writes, or the component of the part `whole`. Its parts must be there.
void add_links(const Scope& scope, const model::Component& declaration, sys::PartId whole);

} // namespace archec::elaborate
