#pragma once

#include "network.hpp"

namespace archec::dbc_writer {

/// Gives each frame its senders and receivers, and the network those nodes: binaries, and the parts that run in none.
void add_nodes(const sys::System& system, Network& network);

} // namespace archec::dbc_writer
