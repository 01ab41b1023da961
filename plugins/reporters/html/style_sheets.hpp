#pragma once

#include <filesystem>
#include <map>
#include <string_view>

namespace archec::html {

/// Those of this folder, which the build makes part of the plugin.
const std::map<std::filesystem::path, std::string_view>& style_sheets();

} // namespace archec::html
