#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace archec {

class SourceFile;

/// A place in a model, a pipeline or a log. Lines and columns count from 1, columns in characters; 0 is "not known".
class Location {
public:
  Location() = default;
  explicit Location(const SourceFile& file, std::uint32_t line = 0, std::uint32_t column = 0, std::uint32_t length = 0)
      : file_(&file), line_(line), column_(column), length_(length) {}

  /// The path as the user would type it from the current folder; empty if this is no place at all.
  std::string_view file() const;
  std::uint32_t line() const { return line_; }
  std::uint32_t column() const { return column_; }
  /// How many characters of the line are meant.
  std::uint32_t length() const { return length_; }
  /// The whole line, as UTF-8 without its ending; empty if the file's text is not kept, as with logs.
  std::string_view source_line() const;

  /// From the start of this place to the end of `last`, if that is on the same line.
  Location through(const Location& last) const;
  /// `length` characters, starting `offset` characters further on. A line's ending counts as one.
  Location within(std::uint32_t offset, std::uint32_t length) const;
  /// "main.arche:12:5", with as much as is known.
  std::string text() const;

  bool operator==(const Location&) const = default;

private:
  const SourceFile* file_ = nullptr;
  std::uint32_t line_ = 0;
  std::uint32_t column_ = 0;
  std::uint32_t length_ = 0;
};

} // namespace archec
