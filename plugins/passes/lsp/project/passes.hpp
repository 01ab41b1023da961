// The other passes that the server runs. A minimal build may lack them.
#pragma once

#include "extension/passes.hpp"

namespace archec::lsp {

/// With the levels that the server's `own` options set.
Options options_of_check(const Listing& check, const Options& own, const Catalogue& plugins);

} // namespace archec::lsp
