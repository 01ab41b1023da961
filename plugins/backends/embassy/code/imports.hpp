// For the runtime's names that are too common to keep from models: generators write them with their module's.
#pragma once

#include "code/source.hpp"

namespace archec::embassy {

/// Last of all: for the `module` "arche::monitor", imports each `monitor::Name` in the file and drops its path, unless
/// the model has that name too or it is one of those that are `kept`.
void import_names(Source& out, const Items& items, const std::string& module, const Texts& kept = {});

} // namespace archec::embassy
