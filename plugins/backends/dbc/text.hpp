#pragma once

#include "network.hpp"

namespace archec::dbc_writer {

/// The file's statements, in the order that strict readers ask for. It is UTF-8, and its lines end in LF.
std::string text_of(const Network& network);

} // namespace archec::dbc_writer
