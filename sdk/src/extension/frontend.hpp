#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "model/model.hpp"

#include <archec/plugin.hpp>

namespace archec {

/// Reads one format into declarations. Its manifest lists the file types that it takes.
class Frontend : public Extension {
public:
  static constexpr std::string_view kind = "frontend";

  /// A file's bytes as UTF-8, for formats that are saved in another encoding.
  virtual std::string to_text(std::string bytes) const { return bytes; }

  /// Reports every error, and gives what could be read all the same. Imports are listed, not followed.
  virtual model::File read(const SourceFile& source, Diagnostics& diagnostics) const = 0;
};

} // namespace archec
