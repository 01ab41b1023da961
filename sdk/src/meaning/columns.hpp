// Where a picture's times stand, in cells that are each a character wide.
#pragma once

#include "meaning/picture.hpp"

namespace archec::meaning {

class Columns {
public:
  /// A step, or another time that is marked.
  struct Column {
    Nanoseconds time = 0;
    const Run::Step* step = nullptr;
    std::size_t cell = 0;
  };

  explicit Columns(const Picture& picture);

  /// In the order of time.
  std::span<const Column> all() const { return columns_; }
  std::size_t width() const { return width_; }
  bool has_column(Nanoseconds time) const { return std::ranges::count(columns_, time, &Column::time) > 0; }
  std::size_t first_cell(Nanoseconds time) const {
    return std::ranges::lower_bound(columns_, time, {}, &Column::time)->cell;
  }
  std::size_t last_cell(Nanoseconds time) const {
    return std::prev(std::ranges::upper_bound(columns_, time, {}, &Column::time))->cell;
  }
  std::size_t cell_of(const Run::Step& step) const { return std::ranges::find(columns_, &step, &Column::step)->cell; }
  /// Of a picture that fails.
  std::size_t failure_cell() const;

  /// A wait with no end is worth showing only where it is the failure.
  bool shows(const Bracket& bracket) const { return bracket.to || (picture_.fails && !picture_.broken_at); }
  /// "Holds", "Fails at 30ms"
  std::string heading() const;

private:
  bool breaks_just_after() const;
  void add_column(Nanoseconds time);
  void lay_out(std::size_t stretch);

  const Picture& picture_;
  std::vector<Column> columns_;
  std::size_t width_ = 0;
};

inline std::string time_text(Nanoseconds time) { return time == 0 ? "0" : format_duration(time); }

} // namespace archec::meaning
