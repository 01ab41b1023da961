#pragma once

#include <string>

namespace archec {

/// A file's bytes as UTF-8, for formats that Windows programs save in Windows-1252 and most others in UTF-8.
std::string from_utf8_or_windows_1252(std::string bytes);

} // namespace archec
