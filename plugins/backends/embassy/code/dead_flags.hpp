#pragma once

#include "program/code.hpp"

namespace archec::embassy {

/// Lowering raises a flag wherever a transition fires, though none may be left to ask. rustc would warn of those
/// stores. Those to the model's own locals stay, since such a warning is about the model.
void drop_unread_flags(prog::Procedure& procedure);

} // namespace archec::embassy
