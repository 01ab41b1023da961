// The files of a folder that may be the pieces of one drive.
#pragma once

#include <filesystem>
#include <vector>

namespace archec::log {

struct Piece {
  std::string path;
  bool is_missing = false; ///< A bag's metadata lists it, and it is not there.
};

/// At any depth, with `bag_2` before `bag_10`.
std::vector<Piece> pieces_in(const std::filesystem::path& folder, std::error_code& error);

/// Whether a file that is in no known format must be taken for a log that cannot be read, rather than for notes.
bool is_named_as_log(std::string_view path);

} // namespace archec::log
