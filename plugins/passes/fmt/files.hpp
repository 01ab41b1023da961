// The files that `fmt` is given: finding them, reading them and replacing them.
#pragma once

#include "extension/options.hpp"

#include <string_view>

namespace archec::formatting {

inline constexpr std::string_view standard_input = "-";

/// Each file that is named or is in a named folder, once. Throws Unusable if a name gives no Arche file.
std::vector<Setting> find_files(const std::vector<Setting>& named);

std::string read_bytes(const Setting& file);

/// Writes through a symbolic link, and keeps the file's permissions. Throws Unusable if it is read-only.
void replace_bytes(const Setting& file, std::string_view bytes);

} // namespace archec::formatting
