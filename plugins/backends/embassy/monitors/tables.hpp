// What the runtime's monitors go by, as constant expressions. They know a reader by its number.
#pragma once

#include "code/scalars.hpp"

#include "codegen/watch.hpp"

namespace archec::embassy {

/// A `monitor::Circuit`.
std::string circuit_text(const codegen::Circuit& circuit);
/// A `monitor::Property` of the check that has that number.
std::string property_text(const codegen::WatchedCheck& check, std::size_t number, const codegen::Monitor& monitor);

} // namespace archec::embassy
