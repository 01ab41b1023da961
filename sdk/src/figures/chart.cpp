#include "figures/chart.hpp"

#include "figures/svg.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace archec::figures {
namespace {

using Kind = Chart::Row::Kind;
using Align = Svg::Align;

constexpr double heading_height = 30;
constexpr double widest_name = 150;
constexpr double nesting = 8;

class Painter {
public:
  explicit Painter(const Chart& chart) : chart_(chart) {
    for (const Chart::Row& row : chart.rows)
      if (row.time) left_ = std::max(left_, text_width(format_duration(*row.time)) + 12);
    place_lifelines();
    place_lanes();
    for (const Chart::Row& row : chart.rows) tops_.push_back(std::exchange(foot_, foot_ + height_of(row)));
    tops_.push_back(foot_);
    foot_ += 8;
  }

  std::string paint() {
    for (std::size_t i = 0; i < xs_.size(); ++i) paint_lifeline(i);
    for (const auto& [lifeline, lane] : lanes_) paint_lane(lifeline, lane);
    std::optional<Nanoseconds> shown;
    for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
      const Chart::Row& row = chart_.rows[i];
      if (row.time && std::exchange(shown, row.time) != row.time)
        svg_.text({left_ - 10, level_of(i)}, format_duration(*row.time), "faint", Align::End);
      paint_row(i);
    }
    return svg_.finish(width_ + 2, foot_ + 2, chart_.caption);
  }

private:
  double name_width(std::size_t lifeline) const {
    return std::min(text_width(chart_.lifelines[lifeline]), widest_name) * bold_widening + 20;
  }

  void place_lifelines() {
    std::vector<double> room(chart_.lifelines.size() + 1); ///< Before each, and after the last.
    const auto need = [&](std::size_t gap, double width) { room[gap] = std::max(room[gap], width); };
    double depth = 0;
    double deepest = 0;
    for (const Chart::Row& row : chart_.rows) {
      const double label = std::min(text_width(row.text), widest_label_) + 30;
      const auto [first, last] = std::minmax(row.from, row.to);
      if (row.kind == Kind::Note) need(row.from, label / 2);
      if (row.kind == Kind::Note) need(row.from + 1, label / 2);
      if (row.is_arrow() && first == last) need(first + 1, label + 20);
      for (std::size_t gap = first + 1; row.is_arrow() && gap <= last; ++gap)
        need(gap, label / static_cast<double>(last - first));
      if (row.kind == Kind::Open) deepest = std::max(deepest, ++depth);
      if (row.kind == Kind::Close) --depth;
    }
    double x = left_ + deepest * nesting + (deepest > 0 ? 24 : 0);
    for (std::size_t i = 0; i < chart_.lifelines.size(); ++i)
      xs_.push_back(x += std::max(room[i], name_width(i) / 2 + (i > 0 ? name_width(i - 1) / 2 + 16 : 2)));
    const double last = xs_.empty() ? 0 : std::max(room.back(), name_width(xs_.size() - 1) / 2);
    right_ = std::max(x + last + deepest * nesting, left_ + 300);
  }

  void place_lanes() {
    for (const Chart::Row& row : chart_.rows)
      for (const auto& [lifeline, states] : row.states)
        lanes_[lifeline].width = std::max(
            {lanes_[lifeline].width, name_width(lifeline) - 8, std::min(text_width(states), widest_name) + 12});
    width_ = right_ + (lanes_.empty() ? 0 : 12);
    for (auto& [lifeline, lane] : lanes_) lane.x = std::exchange(width_, width_ + lane.width + 4);
  }

  double room_for(const Chart::Row& row) const {
    if (!row.is_arrow() && row.kind != Kind::Note) return right_ - left_ - 40;
    return row.from == row.to ? widest_label_ : std::abs(xs_[row.to] - xs_[row.from]) - 29;
  }
  std::vector<std::string> lines_of(const Chart::Row& row) const { return wrapped(row.text, room_for(row), 4); }

  double height_of(const Chart::Row& row) const {
    if (row.kind == Kind::Close || row.kind == Kind::Branch) return 12;
    const double text = line_height * static_cast<double>(std::max<std::size_t>(lines_of(row).size(), 1));
    return text + (row.kind == Kind::Failure || row.kind == Kind::Remark ? 14 : 11);
  }

  /// Of an arrow's line, which is under its label.
  double level_of(std::size_t i) const {
    const Chart::Row& row = chart_.rows[i];
    return row.is_arrow() && row.from != row.to ? tops_[i + 1] - 6 : (tops_[i] + tops_[i + 1]) / 2;
  }

  void paint_lifeline(std::size_t i) {
    svg_.line({xs_[i], heading_height}, {xs_[i], foot_}, "lifeline");
    svg_.rect({xs_[i] - name_width(i) / 2, 2, name_width(i), heading_height - 2}, "node", 4);
    svg_.fitted_text({xs_[i], 1 + heading_height / 2}, chart_.lifelines[i], widest_name, "name", Align::Middle);
  }

  void paint_lane(std::size_t lifeline, const Box& lane) {
    svg_.fitted_text({lane.centre().x, 1 + heading_height / 2}, chart_.lifelines[lifeline], widest_name, "name faint",
                     Align::Middle);
    std::vector<std::pair<double, const std::string*>> changes;
    for (std::size_t i = 0; i < chart_.rows.size(); ++i)
      if (const auto found = chart_.rows[i].states.find(lifeline); found != chart_.rows[i].states.end())
        changes.emplace_back(i == 0 ? tops_[0] : level_of(i) - 9, &found->second);
    std::vector<std::string> seen;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const auto [top, states] = changes[i];
      const double bottom = i + 1 < changes.size() ? changes[i + 1].first - 1 : foot_;
      if (std::ranges::count(seen, *states) == 0) seen.push_back(*states);
      svg_.rect({lane.x, top, lane.width, bottom - top}, band_classes(std::ranges::find(seen, *states) - seen.begin()),
                3);
      double y = top + 9 - line_height;
      const auto most_lines = static_cast<std::size_t>(std::max(1.0, (bottom - top) / line_height));
      const std::vector<std::string> lines = wrapped(*states, lane.width - 10, most_lines);
      for (const std::string& line : lines)
        svg_.fitted_text({lane.centre().x, y += line_height}, lines.size() == 1 ? *states : line, lane.width - 10, "",
                         Align::Middle);
    }
  }

  void paint_row(std::size_t i) {
    const Chart::Row& row = chart_.rows[i];
    const double y = level_of(i);
    const double inset = nesting * static_cast<double>(open_.size());
    switch (row.kind) {
    case Kind::Note: return paint_tag({xs_[row.from], y}, row, "note", "detail");
    case Kind::Gap:
      svg_.line({left_, y}, {right_, y}, "gap");
      return paint_tag({(left_ + right_) / 2, y}, row, "backing", "faint");
    case Kind::Remark:
    case Kind::Failure: return paint_banner(i);
    case Kind::Open: return open_.push_back(i);
    case Kind::Branch: return svg_.line({left_ + inset - nesting + 1, y}, {right_ - inset + nesting, y}, "edge dashed");
    case Kind::Close: return close_fragment(y);
    default: return paint_arrow(row, y);
    }
  }

  double width_of_tag(const Chart::Row& row) const {
    double width = 0;
    for (const std::string& line : lines_of(row)) width = std::max(width, text_width(line));
    return width + 10;
  }

  /// The row's text, in a box.
  void paint_tag(Point centre, const Chart::Row& row, const char* box, const char* letters) {
    const std::vector<std::string> lines = lines_of(row);
    const double height = line_height * static_cast<double>(lines.size());
    svg_.rect({centre.x - width_of_tag(row) / 2, centre.y - height / 2 - 1, width_of_tag(row), height + 2}, box, 4);
    double y = centre.y - (height + line_height) / 2;
    for (const std::string& line : lines) svg_.text({centre.x, y += line_height}, line, letters, Align::Middle);
  }

  void paint_banner(std::size_t i) {
    const bool fails = chart_.rows[i].kind == Kind::Failure;
    const double inset = nesting * static_cast<double>(open_.size());
    svg_.rect({left_ + inset, tops_[i] + 4, right_ - left_ - 2 * inset, tops_[i + 1] - tops_[i] - 8},
              fails ? "banner bad" : (chart_.rows[i].text == "start" ? "note" : "banner"), 4);
    if (fails) svg_.cross({left_ + inset + 13, level_of(i)}, "mark");
    double y = tops_[i] + 7 - line_height / 2;
    for (const std::string& line : lines_of(chart_.rows[i]))
      svg_.text({(left_ + right_) / 2 + 8, y += line_height}, line, fails ? "bad" : "", Align::Middle);
  }

  void close_fragment(double bottom) {
    const std::size_t first = open_.back();
    open_.pop_back();
    const double inset = nesting * static_cast<double>(open_.size());
    const Box frame{left_ + inset + 1, tops_[first] + 5, right_ - left_ - 2 * inset - 1, bottom - tops_[first] - 5};
    const std::string& label = chart_.rows[first].text;
    svg_.rect({frame.x, frame.y, text_width(label) * bold_widening + 12, 18}, "note");
    svg_.rect(frame, "frame");
    svg_.text({frame.x + 6, frame.y + 9}, label, "name");
  }

  void paint_arrow(const Chart::Row& row, double y) {
    const double from = xs_[row.from];
    const bool is_own = row.from == row.to;
    const double whole = is_own ? 0 : xs_[row.to] - from;
    const Point end{from + whole - (row.kind == Kind::Message || is_own ? 0 : std::copysign(16, whole)),
                    is_own ? y + 6 : y};
    const char* classes = row.kind == Kind::Message ? "edge" : (row.kind == Kind::Lost ? "edge missed" : "edge dashed");
    const double above = 2 + line_height * static_cast<double>(lines_of(row).size()) / 2;
    paint_tag(is_own ? Point{from + 28 + width_of_tag(row) / 2, y} : Point{from + whole / 2, y - above}, row, "backing",
              row.kind == Kind::Lost ? "bad" : "");
    if (is_own)
      svg_.path(fmt::format("M{} {}h24v12h-24", pixels(from), pixels(y - 6)), classes);
    else
      svg_.line({from, y}, end, classes);
    if (row.kind == Kind::Lost)
      svg_.cross(end, "mark");
    else
      svg_.arrowhead(end, {is_own ? from + 1 : from, end.y}, row.kind == Kind::Message ? "tip" : "tip hollow");
  }

  const Chart& chart_;
  /// So that few lifelines use the page, and many stay on it.
  double widest_label_ =
      std::clamp(660 / static_cast<double>(std::max<std::size_t>(chart_.lifelines.size(), 2) - 1), 130.0, 340.0);
  Svg svg_;
  double left_ = 0; ///< Of the lifelines' part, between the times and the lanes.
  double right_ = 0;
  double width_ = 0;
  double foot_ = heading_height + 6;
  std::vector<double> xs_;
  std::vector<double> tops_; ///< Of each row, and of what would follow the last.
  std::map<std::size_t, Box> lanes_;
  std::vector<std::size_t> open_; ///< The first rows of the fragments around the present one.
};

} // namespace

std::string svg_of(const Chart& chart) { return Painter(chart).paint(); }

} // namespace archec::figures
