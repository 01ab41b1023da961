// The other passes that the server runs. A minimal build may lack them.
#pragma once

#include "extension/pass.hpp"

namespace archec::lsp {

/// Null if this run has none of that name.
const Listing* find_pass(const Catalogue& plugins, std::string_view name);
/// With the levels that the server's `own` options set.
Options options_of_check(const Listing& check, const Options& own, const Catalogue& plugins);

} // namespace archec::lsp
