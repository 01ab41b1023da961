#pragma once

#include "base/text.hpp"
#include "extension/catalogue.hpp"

#include <filesystem>

namespace archec {

/// Whether the file's name, in any case, ends in one of the plugin's file types. A type may have several dots.
inline bool is_for_file(const Listing& plugin, const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  return std::ranges::any_of(plugin.file_types, [&](const std::string& type) { return name.ends_with(type); });
}

} // namespace archec
