#pragma once

#include <string>

namespace archec {

/// A file's bytes as UTF-8, for formats that Windows programs save in Windows-1252 and most others in UTF-8.
std::string from_utf8_or_windows_1252(std::string bytes);

struct Windows1252 {
  std::string bytes;
  std::string first_missing; ///< The first character that it lacks, in UTF-8; empty if it has them all.
};

/// The text made `printable`, for readers of Windows-1252. A character that this lacks is written like `<U+03A9>`.
Windows1252 to_windows_1252(std::string_view text);

} // namespace archec
