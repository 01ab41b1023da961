#include "meaning/columns.hpp"

#include <fmt/core.h>

namespace archec::meaning {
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

class Painter {
public:
  explicit Painter(const Picture& picture) : picture_(picture), columns_(picture), width_(columns_.width()) {}

  std::vector<std::string> lines() const {
    std::vector<std::string> lines{columns_.heading() + ":"};
    for (std::size_t atom = 0; atom < picture_.atoms; ++atom) lines.push_back(atom_row(atom).text(letter_of(atom)));
    for (const Bracket& bracket : picture_.brackets)
      if (columns_.shows(bracket)) lines.push_back(bracket_row(bracket).text("", bracket.label));
    if (picture_.loop) lines.push_back(loop_row().text("", "repeats for ever"));
    if (picture_.fails) lines.push_back(failure());
    lines.push_back(axis().text(""));
    if (picture_.shows_times) lines.push_back(times());
    return lines;
  }

private:
  Row atom_row(std::size_t atom) const {
    const bool is_event = (picture_.events & only(atom)) != 0;
    Row row;
    row.fill(0, width_, "·");
    for (const Run::Step& step : picture_.steps) {
      const bool holds = (step.holding & only(atom)) != 0;
      if (!is_event)
        row.fill(columns_.cell_of(step), width_, holds ? "█" : "_");
      else if (holds)
        row.put(columns_.cell_of(step), "▲");
    }
    return row;
  }

  Row bracket_row(const Bracket& bracket) const {
    const std::size_t from = columns_.first_cell(bracket.from);
    const bool closes = bracket.to && columns_.has_column(*bracket.to);
    const std::size_t to = closes ? std::max(columns_.last_cell(*bracket.to), from + 1) : width_ - 1;
    return Row().fill(from, to, "─").put(from, "[").put(to, closes ? "]" : ">");
  }

  Row loop_row() const {
    const std::size_t from = columns_.cell_of(picture_.steps[*picture_.loop]);
    const std::size_t to = columns_.cell_of(picture_.steps.back());
    return Row().fill(from, to, "─").put(from, "╰").put(to, "╯");
  }

  Row axis() const {
    Row row;
    row.fill(0, width_, "─");
    for (const Columns::Column& column : columns_.all()) row.put(column.cell, column.step != nullptr ? "┼" : "┬");
    return row;
  }

  std::string failure() const { return Row().put(columns_.failure_cell(), "✗").text(""); }

  std::string times() const {
    std::string line;
    for (const Columns::Column& column : columns_.all())
      line.append(column.cell - line.size(), ' ').append(time_text(column.time));
    return Row().text("") + line;
  }

  const Picture& picture_;
  Columns columns_;
  std::size_t width_;
};

} // namespace

std::vector<std::string> lines_of(const Picture& picture) { return Painter(picture).lines(); }

} // namespace archec::meaning
