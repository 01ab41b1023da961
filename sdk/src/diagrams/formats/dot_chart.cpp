#include "diagrams/formats/dot.hpp"
#include "diagrams/formats/formats.hpp"
#include "figures/svg.hpp"

#include <fmt/format.h>

namespace archec::diagrams {
namespace {

using dot::defaults;
using dot::lines_of;
using figures::Chart;

/// Every node is pinned, in points, with the rows going down from 0.
class ChartWriter {
public:
  using Kind = Chart::Row::Kind;

  explicit ChartWriter(const Chart& chart) : chart_(chart) {
    for (const Chart::Row& row : chart.rows)
      if (row.is_arrow() || row.kind == Kind::Note)
        spacing_ = std::max(spacing_, std::min(figures::text_width(row.text), widest) + 30);
    for (const std::string& name : chart.lifelines)
      spacing_ = std::max(spacing_, std::min(figures::text_width(name), widest) + 40);
  }

  std::string write() {
    for (const Chart::Row& row : chart_.rows) add_row(row);
    for (std::size_t i = 0; i < chart_.lifelines.size(); ++i) {
      const std::string head = node(
          x_of(i), 0,
          fmt::format("shape=box, style=filled, height=0.4, label=<<b>{}</b>>", lines_of(chart_.lifelines[i], widest)));
      line(head, point(x_of(i), y_ + 24), R"(color="#b4bcc9")");
    }
    return fmt::format(
        "digraph {{\n{}  graph [layout=neato, inputscale=72, outputorder=edgesfirst, labelloc=t, label=<{}>]\n"
        "  node [shape=point, width=0, height=0]\n  edge [dir=none]\n{}}}\n",
        defaults, lines_of(chart_.caption, 900), text_);
  }

private:
  static constexpr double widest = 320;

  double x_of(std::size_t lifeline) const { return spacing_ * static_cast<double>(lifeline); }
  double left() const { return -spacing_ / 2 - 40 + 6 * static_cast<double>(open_.size()); }
  double right() const { return x_of(chart_.lifelines.size()) - spacing_ / 4 - 6 * static_cast<double>(open_.size()); }

  std::string node(double x, double y, const std::string& attributes) {
    text_ += fmt::format("  n{} [pos=\"{},{}!\"{}]\n", nodes_, figures::pixels(x), figures::pixels(-y),
                         attributes.empty() ? "" : ", " + attributes);
    return fmt::format("n{}", nodes_++);
  }
  std::string point(double x, double y) { return node(x, y, ""); }
  void line(const std::string& from, const std::string& to, std::string_view attributes = {}) {
    text_ += fmt::format("  {} -> {}{}\n", from, to, attributes.empty() ? "" : fmt::format(" [{}]", attributes));
  }
  void path(std::initializer_list<figures::Point> corners, std::string_view last = {}) {
    std::string from;
    for (const figures::Point& corner : corners) {
      const std::string to = point(corner.x, corner.y);
      if (!from.empty()) line(from, to, &corner + 1 == corners.end() ? last : "");
      from = to;
    }
  }
  void words(double x, double y, std::string_view text,
             std::string_view look = R"(shape=plain, style=filled, fillcolor=white)") {
    node(x, y, fmt::format("{}, fontsize=10, label=<{}>", look, lines_of(text, widest)));
  }

  void add_row(const Chart::Row& row) {
    const auto lines = static_cast<double>(std::max<std::size_t>(figures::wrapped(row.text, widest, 12).size(), 1));
    y_ += row.text.empty() ? 14 : 18 + 12 * lines;
    const double middle = y_ - 6 * (lines - 1);
    if (row.time && std::exchange(time_, row.time) != row.time)
      words(-spacing_ / 2 - 70, y_, format_duration(*row.time));
    if (row.is_arrow()) add_arrow(row, middle - 9);
    if (row.kind == Kind::Note)
      words(x_of(row.from), middle, row.text, R"(shape=note, style=filled, fillcolor="#f1f3f6")");
    if (row.kind == Kind::Gap) words((left() + right()) / 2, middle, "… " + row.text + " …");
    if (row.kind == Kind::Remark || row.kind == Kind::Failure)
      words(
          (left() + right()) / 2, middle, row.text,
          fmt::format(R"(shape=box, style=filled, fillcolor="{}")", row.kind == Kind::Failure ? "#fdeae8" : "#fdf2d6"));
    if (row.kind >= Kind::Open) add_frame(row);
    if (!row.states.empty()) y_ += 24;
    for (const auto& [lifeline, states] : row.states)
      words(x_of(lifeline), y_, states, R"(shape=box, style="rounded,filled")");
  }

  void add_arrow(const Chart::Row& row, double label_y) {
    const double from = x_of(row.from);
    const double to = x_of(row.to);
    const char* look = row.kind == Kind::Lost
                           ? R"(dir=forward, arrowhead=dot, style=dashed, color="#b8231c")"
                           : (row.kind == Kind::InFlight ? "dir=forward, style=dashed" : "dir=forward");
    if (row.from == row.to)
      path({{from, y_ - 12}, {from + 20, y_ - 12}, {from + 20, y_}, {from, y_}}, look);
    else
      path({{from, y_}, {to, y_}}, look);
    words(row.from == row.to ? from + 26 + std::min(figures::text_width(row.text), widest) / 2 : (from + to) / 2,
          label_y, row.text);
  }

  void add_frame(const Chart::Row& row) {
    if (row.kind == Kind::Open) {
      open_.push_back(y_ - 10);
      return words(left() + 30, y_, row.text, "shape=plain");
    }
    if (row.kind == Kind::Branch) return path({{left(), y_}, {right(), y_}}, "style=dashed");
    path({{left(), open_.back()}, {right(), open_.back()}, {right(), y_}, {left(), y_}, {left(), open_.back()}});
    open_.pop_back();
  }

  const Chart& chart_;
  double spacing_ = 140;
  double y_ = 16;
  std::optional<Nanoseconds> time_;
  std::vector<double> open_; ///< The tops of the fragments around the present row.
  std::size_t nodes_ = 0;
  std::string text_;
};

} // namespace

std::string dot_of(const Chart& chart) { return ChartWriter(chart).write(); }

} // namespace archec::diagrams
