// Where exactly a name stands in a place that may hold a whole path, with quotes and indices.
#pragma once

#include <archec/location.hpp>

#include <optional>
#include <vector>

namespace archec::lsp {

/// Whether the byte can be a part of a name that has no backticks.
bool is_in_word(char byte);

struct Spelt {
  Location where;         ///< Of the name alone.
  bool is_quoted = false; ///< In backticks, or in a string that is taken as it is, so any name can replace it.
};

/// Reads one path after another. Those of one line should follow each other, since a line may be very long.
class PathReader {
public:
  void start(Location path);
  /// The name, if the path starts with it.
  std::optional<Spelt> first(std::string_view name) const;
  /// The name, if what is left of the path ends with it. Then the step before it is the last.
  std::optional<Spelt> take_last(std::string_view name);

private:
  Spelt spelt(std::size_t start, std::string_view name, bool is_quoted) const;
  std::size_t offset_of(std::uint32_t column) const;

  Location path_;
  std::string_view line_;
  std::vector<std::size_t> offsets_; ///< Of the line's characters, and of its end.
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  bool in_quotes_ = false;
};

} // namespace archec::lsp
