// The texts that the editor has open, and places in any file as the editor counts them.
#pragma once

#include "project/places.hpp"
#include "project/uri.hpp"

#include <archec/location.hpp>

#include <map>
#include <optional>

namespace archec::lsp {

struct Document {
  std::string uri;
  Path path;
  Path identity;
  std::int64_t version = 0;
  std::string text;
  std::uint64_t revision = 0; ///< Unlike a version, it never comes again after the file is closed.
};

/// Texts that stand for those on the disk, by their files' identities.
using Texts = std::map<Path, std::string>;

class Documents {
public:
  void count_in(Encoding encoding) { encoding_ = encoding; }
  Encoding encoding() const { return encoding_; }

  void open(const std::string& uri, std::int64_t version, std::string text);
  /// With no span, all of the text is replaced.
  void change(const std::string& uri, std::int64_t version, const std::optional<Span>& span, const std::string& text);
  void close(const std::string& uri) { open_.erase(uri); }

  const std::map<std::string, Document>& all() const { return open_; }
  /// Throws Refusal unless it is open.
  const Document& at(const std::string& uri) const;
  // These give null unless it is open.
  const Document* find(const std::string& uri) const;
  const Document* of_file(const Path& identity) const;

  Texts texts() const;
  /// Differs once the file has been edited, opened, closed or written to.
  std::string state_of(const Path& identity) const;

private:
  std::map<std::string, Document> open_;
  Encoding encoding_ = Encoding::Utf16;
  std::uint64_t revisions_ = 0;
};

/// Turns Locations into the editor's places. It is for one answer, since it remembers which files are open.
class Locator {
public:
  explicit Locator(const Documents& documents) : documents_(documents) {}

  /// A place with no column is all of its line, and one with no line is the start of its file.
  Place place_of(Location where);
  const Path& identity_of(Location where) { return file_of(where).identity; }

private:
  struct File {
    Path identity;
    std::string uri;
    bool has_mark = false; ///< The editor counts a byte-order mark, which archec does not.
  };
  const File& file_of(Location where);

  const Documents& documents_;
  std::map<std::string, File, std::less<>> files_;
};

} // namespace archec::lsp
