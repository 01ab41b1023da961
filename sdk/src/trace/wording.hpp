#pragma once

#include "program/types.hpp"
#include "system/passage.hpp"
#include "system/system.hpp"

namespace archec::trace {

/// "PEDAL(position = 6)", with the fields that the message then has.
std::string text_of(const prog::Types& types, const sys::System& system, const sys::Passage& passage);

} // namespace archec::trace
