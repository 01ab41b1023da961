// The files that locations point into.
#pragma once

#include <archec/location.hpp>

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace archec {

class SourceFile {
public:
  SourceFile(std::string path, std::string text);

  const std::string& path() const { return path_; }
  /// The file's bytes, without a UTF-8 byte-order mark.
  std::string_view text() const { return text_; }
  /// Line `number`, from 1, without its ending (LF, CRLF or CR); empty past the end.
  std::string_view line(std::uint32_t number) const;

private:
  std::string path_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
};

/// Owns every file of a run, and so must outlive every Location.
class Sources {
public:
  /// A file whose text is not kept, such as a log, has an empty `text`.
  const SourceFile& add(const std::filesystem::path& path, std::string text = {});
  const std::deque<SourceFile>& all() const { return files_; }

  /// An editor's text of a file, in UTF-8. A model is then read with that, whatever is on the disk.
  void set_unsaved(const std::filesystem::path& path, std::string text);
  /// Null if there is none.
  const std::string* unsaved(const std::filesystem::path& path) const;

private:
  std::deque<SourceFile> files_;
  std::map<std::filesystem::path, std::string> unsaved_;
};

} // namespace archec
