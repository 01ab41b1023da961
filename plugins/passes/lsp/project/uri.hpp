// Files, as an editor names them and as archec does.
#pragma once

#include <filesystem>

namespace archec::lsp {

using Path = std::filesystem::path;

/// Empty unless it names a file on this machine.
Path path_of(std::string_view uri);
/// The path must be absolute.
std::string uri_of(const Path& path);
/// The same for every path to one file, whether that exists or not.
Path identity_of(const Path& path);
bool has_type(const Path& path, std::string_view type);

} // namespace archec::lsp
