#pragma once

#include "meaning/outline.hpp"

namespace archec::meaning {

/// What the outline says, in one sentence of plain words: "Whenever A happens, B holds within 20ms."
std::string sentence_of(const Outline& outline);

} // namespace archec::meaning
