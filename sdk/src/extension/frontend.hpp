#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"
#include "extension/catalogue.hpp"
#include "model/model.hpp"

#include <archec/plugin.hpp>

namespace archec {

/// A file that a model names, and the means to read it.
struct Importing {
  std::filesystem::path path;
  Location named_at;
  Catalogue& plugins;
  Sources& sources;
  Diagnostics& diagnostics;
  /// For a format that packs several files into one: the others, each by the path that the first imports it with.
  std::map<std::string, model::File>& packed;
};

/// Reads one format into declarations. Its manifest lists the file types that it takes.
class FileFrontend : public Extension {
public:
  static constexpr std::string_view kind = "frontend";

  /// Reports every error, and gives what could be read all the same. Imports are listed, not followed.
  /// Throws Unusable, at `named_at`, if the file cannot be read at all.
  virtual model::File open(const Importing& file) const = 0;

  /// Whether `open` takes a folder of its files as one.
  virtual bool opens_folders() const { return false; }
};

/// Most are of this kind: for a format whose files are texts that need no others to be understood.
class Frontend : public FileFrontend {
public:
  model::File open(const Importing& file) const final {
    const std::string* unsaved = file.sources.unsaved(file.path);
    std::string text = unsaved != nullptr ? *unsaved : to_text(read_file(file.path, file.named_at));
    return read(file.sources.add(file.path, std::move(text)), file.diagnostics);
  }

  /// A file's bytes as UTF-8, for formats that are saved in another encoding.
  virtual std::string to_text(std::string bytes) const { return bytes; }

  virtual model::File read(const SourceFile& source, Diagnostics& diagnostics) const = 0;
};

} // namespace archec
