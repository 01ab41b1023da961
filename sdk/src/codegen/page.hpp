// A generated file while it is being written: lines, each with its origin.
#pragma once

#include "codegen/files.hpp"

namespace archec::codegen {

class Page {
public:
  /// While it lives, lines come from that place in the model, if it is one.
  class From {
  public:
    From(Page& page, Location where) : page_(page), outer_(page.origin_.where) {
      if (!where.file().empty()) page.origin_.where = where;
    }
    From(const From&) = delete;
    From& operator=(const From&) = delete;
    ~From() { page_.origin_.where = outer_; }

  private:
    Page& page_;
    Location outer_;
  };

  /// `step` is the number of spaces that each level is indented by.
  explicit Page(std::filesystem::path path, std::size_t step = 2) : path_(std::move(path)), step_(step) {}

  const std::filesystem::path& path() const { return path_; }
  Location where() const { return origin_.where; }
  Location where(std::size_t line) const { return lines_[line].origin.where; }
  std::size_t size() const { return lines_.size(); }
  /// With its indentation.
  std::string& operator[](std::size_t line) { return lines_[line].text; }
  std::size_t indentation() const { return depth_ * step_; }

  void add(std::string_view text) { insert(size(), text); }
  void insert(std::size_t before, std::string_view text);
  void erase(std::size_t first, std::size_t past) {
    lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(first),
                 lines_.begin() + static_cast<std::ptrdiff_t>(past));
  }
  /// Never two in a row.
  void blank();
  void indent() { ++depth_; }
  void outdent() { --depth_; }
  /// Empty: outside any.
  void in_function(std::string name) { origin_.function = std::move(name); }
  /// For the next line; its `line` and `function` are filled in.
  void mark(Landmark landmark) { marks_.push_back(std::move(landmark)); }

  GeneratedFile file(GeneratedFile::Kind kind) const;

private:
  struct Line {
    std::string text;
    Origin origin;
    std::vector<Landmark> marks;
  };

  std::filesystem::path path_;
  std::size_t step_;
  std::vector<Line> lines_;
  std::size_t depth_ = 0;
  Origin origin_;
  std::vector<Landmark> marks_;
};

/// The text in lines of at most `width` characters, as far as its words allow. Its own line ends stay.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

} // namespace archec::codegen
