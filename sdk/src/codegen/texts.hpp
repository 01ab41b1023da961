// Pieces of text that generated code is put together from.
#pragma once

#include <archec/location.hpp>

#include <string>
#include <vector>

namespace archec::codegen {

using Texts = std::vector<std::string>;

/// "a, b, c"; those that are empty are left out.
std::string joined(const Texts& items, std::string_view between = ", ");
/// For a run-time error: "main.arche:12". It has no folder, so that the code is the same wherever it is generated from.
std::string site_of(Location where);

} // namespace archec::codegen
