// For a pass that runs another. A minimal build may lack it.
#pragma once

#include "extension/pass.hpp"

namespace archec {

/// Null if this run has none of that name.
inline const Listing* find_pass(const Catalogue& plugins, std::string_view name) {
  for (const Listing* pass : plugins.list(Pass::kind))
    if (pass->name == name) return pass;
  return nullptr;
}

} // namespace archec
