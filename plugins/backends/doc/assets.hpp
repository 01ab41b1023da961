#pragma once

#include <filesystem>
#include <map>
#include <string_view>

namespace archec::doc {

/// The files of the folder `assets`, which the build makes part of the plugin.
const std::map<std::filesystem::path, std::string_view>& assets();

} // namespace archec::doc
