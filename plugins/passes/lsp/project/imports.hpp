// Which Arche files import which files, found without reading whole models.
#pragma once

#include "project/documents.hpp"

#include <set>
#include <vector>

namespace archec::lsp {

/// Files are known by their identities.
class Imports {
public:
  explicit Imports(const Documents& documents) : documents_(documents) {}

  /// Reads the file if it is new or has changed, and then those that it imports. Gives it and all of those.
  std::set<Path> follow(const Path& path);
  /// The known files that lead to this one, and itself.
  std::set<Path> leading_to(const Path& identity) const;
  /// The path by which a known file was first met, which is more like the editor's than its identity is.
  const Path& path_of(const Path& identity) const { return files_.at(identity).path; }
  /// Looks again at every known file.
  void refresh();

private:
  struct File {
    Path path;
    std::optional<std::string> state;
    std::map<Path, Path> imports; ///< Their paths, by their identities.
  };
  const File& read(const Path& identity, const Path& path);

  const Documents& documents_;
  std::map<Path, File> files_;
};

} // namespace archec::lsp
