// Message sequences: each becomes a system of its lifelines, and each lifeline a component with a protocol.
#pragma once

#include "native/data.hpp"

namespace archec::sysml {

void add_sequences(Translation& t, Data& data);

} // namespace archec::sysml
