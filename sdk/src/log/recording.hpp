// The logs that the user named.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "extension/options.hpp"

#include <archec/time.hpp>

namespace archec::log {

struct Log {
  Setting path;
  const SourceFile* file = nullptr;
  Nanoseconds offset = 0;    ///< Is added to its times.
  std::size_t recording = 0; ///< Which of the names that the user gave it comes from.
  bool in_folder = false;    ///< The user did not name it, so it may be no log at all.
  bool is_missing = false;   ///< A bag's metadata lists it, and it is not there.
};

/// A log, or a folder of logs.
struct Recording {
  Setting path;
  std::vector<Log> logs; ///< None if the folder is empty or unreadable.
  std::string trouble;   ///< Why it has none.
};

/// Of its files, in bytes.
double size_of(const Recording& recording);

/// `offsets` are `LOG=D`, where LOG is one of the logs or their folder. Throws Unusable if one is not.
std::vector<Recording> find_recordings(std::span<const Setting> paths, std::span<const Setting> offsets,
                                       Sources& sources);

} // namespace archec::log
