#pragma once

#include "program/program.hpp"

namespace archec::embassy {

/// Whether what the component does may depend on that field of a message, whose type is `message`.
bool may_read(const prog::Component& component, prog::TypeId message, sys::FieldId field);

} // namespace archec::embassy
