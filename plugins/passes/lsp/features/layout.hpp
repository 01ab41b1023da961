// How messages and their fields lie on the wire, for hovers. The system may have errors.
#pragma once

#include "features/page.hpp"
#include "system/system.hpp"

namespace archec::lsp {

void add_layout(const sys::System& system, sys::MessageId id, Page& page);
void add_layout(const sys::System& system, sys::MessageId id, const sys::Field& field, Page& page);

} // namespace archec::lsp
