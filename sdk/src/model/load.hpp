// Follows imports from the main file, each with the frontend for its file type.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "extension/catalogue.hpp"
#include "model/model.hpp"

namespace archec::model {

/// Throws Unusable if the main file cannot be read or has no frontend. For an import, that is an error at its line.
Model load(const std::filesystem::path& main, Location named_at, Catalogue& plugins, Sources& sources,
           Diagnostics& diagnostics);

} // namespace archec::model
