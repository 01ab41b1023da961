#pragma once

#include "extension/pass.hpp"

namespace archec::lsp {

/// Serves the editor until it leaves. False if it did so without a `shutdown`.
bool serve(Step& step);

} // namespace archec::lsp
