#include "picture.hpp"

#include <fmt/core.h>

namespace archec::verify::meaning {
namespace {

/// One line, in cells that are each a character wide.
class Row {
public:
  Row& fill(std::size_t from, std::size_t past, std::string_view mark) {
    if (cells_.size() < past) cells_.resize(past, " ");
    for (std::size_t cell = from; cell < past; ++cell) cells_[cell] = mark;
    return *this;
  }
  Row& put(std::size_t cell, std::string_view mark) { return fill(cell, cell + 1, mark); }

  std::string text(std::string_view name, std::string_view remark = "") const {
    std::string line = fmt::format("{:3}", name);
    for (const std::string_view cell : cells_) line += cell;
    return remark.empty() ? line : fmt::format("{} {}", line, remark);
  }

private:
  std::vector<std::string_view> cells_;
};

/// A step, or another time that is marked.
struct Column {
  Nanoseconds time = 0;
  const Run::Step* step = nullptr;
  std::size_t cell = 0;
};

std::string time_text(Nanoseconds time) { return time == 0 ? "0" : format_duration(time); }

class Painter {
public:
  explicit Painter(const Picture& picture) : picture_(picture) {
    for (const Run::Step& step : picture.steps) columns_.push_back({step.time, &step});
    for (const Bracket& bracket : picture.brackets) {
      add_column(bracket.from);
      if (bracket.to && (!picture.loop || *bracket.to <= picture.steps.back().time)) add_column(*bracket.to);
    }
    if (picture.broken_at && !breaks_just_after()) add_column(*picture.broken_at);
    for (std::size_t stretch = 4; stretch > 0 && (width_ == 0 || width_ > most_width); --stretch) lay_out(stretch);
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines{heading()};
    for (std::size_t atom = 0; atom < picture_.atoms; ++atom) lines.push_back(atom_row(atom).text(letter_of(atom)));
    for (const Bracket& bracket : picture_.brackets)
      if (bracket.to || is_endless_failure()) lines.push_back(bracket_row(bracket).text("", bracket.label));
    if (picture_.loop) lines.push_back(loop_row().text("", "repeats for ever"));
    if (picture_.fails) lines.push_back(failure());
    lines.push_back(axis().text(""));
    if (picture_.shows_times) lines.push_back(times());
    return lines;
  }

private:
  static constexpr std::size_t most_width = 64;
  static constexpr std::size_t margin = 4;

  bool is_endless_failure() const { return picture_.fails && !picture_.broken_at; }
  bool has_column(Nanoseconds time) const { return std::ranges::count(columns_, time, &Column::time) > 0; }

  /// What counts up to and including a time is over a nanosecond later.
  bool breaks_just_after() const {
    const Nanoseconds time = *picture_.broken_at;
    return time % 10 == 1 && time > 10 && !has_column(time) && has_column(time - 1);
  }

  void add_column(Nanoseconds time) {
    if (!has_column(time)) columns_.insert(std::ranges::upper_bound(columns_, time, {}, &Column::time), {time});
  }

  /// To scale, but for gaps that are over `stretch` times the shortest.
  void lay_out(std::size_t stretch) {
    Nanoseconds shortest = monitor::never;
    std::size_t least = 6;
    for (std::size_t i = 1; i < columns_.size(); ++i) {
      if (const Nanoseconds gap = columns_[i].time - columns_[i - 1].time; gap > 0) shortest = std::min(shortest, gap);
      if (picture_.shows_times) least = std::max(least, time_text(columns_[i].time).size() + 1);
    }
    for (std::size_t i = 1; i < columns_.size(); ++i) {
      const double ratio = static_cast<double>(columns_[i].time - columns_[i - 1].time) / static_cast<double>(shortest);
      const double cells = std::clamp(ratio, 1.0, static_cast<double>(stretch)) * static_cast<double>(least);
      columns_[i].cell = columns_[i - 1].cell + static_cast<std::size_t>(cells);
    }
    width_ = columns_.back().cell + margin;
  }

  std::size_t first_cell(Nanoseconds time) const {
    return std::ranges::lower_bound(columns_, time, {}, &Column::time)->cell;
  }
  std::size_t last_cell(Nanoseconds time) const {
    return std::prev(std::ranges::upper_bound(columns_, time, {}, &Column::time))->cell;
  }
  std::size_t cell_of(const Run::Step& step) const { return std::ranges::find(columns_, &step, &Column::step)->cell; }

  std::string heading() const {
    if (!picture_.fails) return "Holds:";
    if (!picture_.broken_at) return picture_.loop ? "Fails, by repeating for ever:" : "Fails, by staying so for ever:";
    if (!picture_.shows_times) return "Fails at ✗:";
    const bool just_after = breaks_just_after();
    return fmt::format("Fails {} {}:", just_after ? "just after" : "at",
                       time_text(*picture_.broken_at - (just_after ? 1 : 0)));
  }

  Row atom_row(std::size_t atom) const {
    const bool is_event = (picture_.events & only(atom)) != 0;
    Row row;
    row.fill(0, width_, "·");
    for (const Run::Step& step : picture_.steps) {
      const bool holds = (step.holding & only(atom)) != 0;
      if (!is_event)
        row.fill(cell_of(step), width_, holds ? "█" : "_");
      else if (holds)
        row.put(cell_of(step), "▲");
    }
    return row;
  }

  Row bracket_row(const Bracket& bracket) const {
    const std::size_t from = first_cell(bracket.from);
    const bool closes = bracket.to && has_column(*bracket.to);
    const std::size_t to = closes ? std::max(last_cell(*bracket.to), from + 1) : width_ - 1;
    return Row().fill(from, to, "─").put(from, "[").put(to, closes ? "]" : ">");
  }

  Row loop_row() const {
    const std::size_t from = cell_of(picture_.steps[*picture_.loop]);
    const std::size_t to = cell_of(picture_.steps.back());
    return Row().fill(from, to, "─").put(from, "╰").put(to, "╯");
  }

  Row axis() const {
    Row row;
    row.fill(0, width_, "─");
    for (const Column& column : columns_) row.put(column.cell, column.step != nullptr ? "┼" : "┬");
    return row;
  }

  std::string failure() const {
    if (!picture_.broken_at) return Row().put(width_ - 1, "✗").text("");
    return Row().put(last_cell(*picture_.broken_at) + (breaks_just_after() ? 1 : 0), "✗").text("");
  }

  std::string times() const {
    std::string line;
    for (const Column& column : columns_) line.append(column.cell - line.size(), ' ').append(time_text(column.time));
    return Row().text("") + line;
  }

  const Picture& picture_;
  std::vector<Column> columns_; ///< In the order of time.
  std::size_t width_ = 0;
};

} // namespace

std::vector<std::string> lines_of(const Picture& picture) { return Painter(picture).lines(); }

} // namespace archec::verify::meaning
