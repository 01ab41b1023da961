#pragma once

#include "network.hpp"

namespace archec::dbc_writer {

/// Gives the frame a signal for each number in its message's fields.
void add_signals(const sys::System& system, Frame& frame, Losses& losses);

} // namespace archec::dbc_writer
