// What a hover, the specification and a DBC file's comments all say of a field.
#pragma once

#include "system/message.hpp"

namespace archec::wire {

/// "1..2", or "3" if it has one value.
std::string text_of(const Range& range);
/// "1..2, 7"
std::string text_of(const std::vector<Range>& ranges);

/// Of all its scalars.
std::uint32_t bits_of(const sys::Field& field);

} // namespace archec::wire
