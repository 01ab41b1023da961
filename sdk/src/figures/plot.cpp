#include "figures/plot.hpp"

#include "figures/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace archec::figures {
namespace {

using Align = Svg::Align;

constexpr double lane_gap = 10;
constexpr double bracket_height = 22;

class Painter {
public:
  explicit Painter(const Plot& plot)
      : plot_(plot), axis_{.from = plot.from, .to = plot.to, .broken_at = plot.broken_at} {
    for (const Plot::Lane& lane : plot.lanes) axis_.left = std::max(axis_.left, margin_for(lane));
    if (plot.run_length) axis_.left = std::max(axis_.left, text_width("whole run") + 12);
    axis_.width = plot.ticks ? 420 : 930 - axis_.left;
    for (const Plot::Lane& lane : plot.lanes) foot_ += height_of(lane) + lane_gap;
  }

  std::string paint() {
    paint_axis();
    double y = top_;
    for (const Plot::Span& bracket : plot_.brackets) paint_bracket(bracket, &bracket - plot_.brackets.data());
    for (const Plot::Lane& lane : plot_.lanes) {
      paint_lane(lane, axis_, y, svg_);
      y += height_of(lane) + lane_gap;
    }
    for (const Plot::Span& violation : plot_.violations) shade(violation);
    if (plot_.run_length && *plot_.run_length < plot_.to) paint_end(axis_.x_of(*plot_.run_length));
    if (plot_.broken_at) {
      svg_.line({axis_.x_of(*plot_.broken_at), top_}, {axis_.x_of(*plot_.broken_at), foot_}, "moment");
      svg_.cross({axis_.x_of(*plot_.broken_at), foot_}, "mark");
    }
    const bool shows_whole = plot_.run_length && plot_.to - plot_.from < *plot_.run_length / 2;
    if (shows_whole) paint_whole_run(foot_ + 36);
    return svg_.finish(axis_.right() + 32, foot_ + (shows_whole ? 68 : 26), plot_.caption);
  }

private:
  std::map<Nanoseconds, std::string> round_times() const {
    std::map<Nanoseconds, std::string> ticks;
    const auto step = std::max<Nanoseconds>(std::llround(round_step(static_cast<double>(plot_.to - plot_.from), 7)), 1);
    int decimals = 0;
    for (Nanoseconds unit = one_second; step % unit != 0; unit /= 10) ++decimals;
    for (Nanoseconds i = (plot_.from + step - 1) / step; i <= plot_.to / step; ++i)
      ticks[i * step] = format_seconds(i * step, decimals) + " s";
    return ticks;
  }

  void paint_axis() {
    for (const auto& [time, label] : plot_.ticks ? *plot_.ticks : round_times()) {
      svg_.line({axis_.x_of(time), top_}, {axis_.x_of(time), foot_ + 4}, "grid");
      svg_.text({axis_.x_of(time), foot_ + 15}, label, "faint", Align::Middle);
    }
    svg_.line({axis_.left, foot_}, {axis_.right(), foot_}, "axis");
  }

  void shade(const Plot::Span& violation) {
    const Nanoseconds to = violation.to.value_or(plot_.to);
    if (to < plot_.from || violation.from > plot_.to) return;
    const double from = std::max(axis_.x_of(violation.from), shaded_to_);
    const double past = std::max(axis_.x_of(to), axis_.x_of(violation.from) + 1.5);
    if (past - from < 1) return; // A thousand may fall on one pixel.
    svg_.rect({from, top_, past - from, foot_ - top_}, "violation");
    shaded_to_ = past;
  }

  void paint_bracket(const Plot::Span& bracket, std::ptrdiff_t row) {
    const double y = bracket_height * static_cast<double>(row + 1);
    const double from = axis_.x_of(bracket.from);
    const bool closes = bracket.to && *bracket.to <= plot_.to;
    const double to = closes ? axis_.x_of(*bracket.to) : axis_.right();
    svg_.line({from, y}, {to, y}, "deadline");
    if (bracket.from >= plot_.from) svg_.line({from, y - 4}, {from, foot_}, "deadline dashed");
    if (closes) svg_.line({to, y - 4}, {to, foot_}, "deadline dashed");
    if (!closes) svg_.arrowhead({to + 4, y}, {from - 1, y}, "deadline tip");
    const double half = std::min(text_width(bracket.label), axis_.width) / 2;
    svg_.fitted_text({std::clamp((from + to) / 2, axis_.left + half, axis_.right() - half), y - 11}, bracket.label,
                     axis_.width, "deadline", Align::Middle);
  }

  /// The last values go on under a veil, since otherwise one that came at the very end could not be seen.
  void paint_end(double x) {
    svg_.rect({x, top_, axis_.right() - x + 1, foot_ - top_}, "veil");
    svg_.line({x, top_ - 12}, {x, foot_}, "edge dashed");
    svg_.text({x + 4, top_ - 7}, x + 64 < axis_.right() + 32 ? "end of run" : "end", "faint");
  }

  void paint_whole_run(double y) {
    const TimeAxis whole{0, *plot_.run_length, axis_.left, axis_.width};
    svg_.text({whole.left - 10, y + 6}, "whole run", "faint", Align::End);
    svg_.rect({whole.left, y, whole.width, 12}, "track");
    double marked_to = 0;
    for (const Plot::Span& violation : plot_.violations) {
      const double from = whole.x_of(violation.from);
      const double past = std::max(whole.x_of(violation.to.value_or(whole.to)), from + 1.5);
      if (past < marked_to + 1) continue;
      svg_.rect({from, y + 2, past - from, 8}, "violation solid");
      marked_to = past;
    }
    svg_.rect({whole.x_of(plot_.from) - 2, y - 2, whole.x_of(plot_.to) - whole.x_of(plot_.from) + 4, 16}, "frame", 2);
    svg_.text({whole.left, y + 24}, "0 s", "faint");
    svg_.text({whole.right(), y + 24}, fmt::format("{:.6g} s", static_cast<double>(whole.to) / one_second), "faint",
              Align::End);
  }

  const Plot& plot_;
  TimeAxis axis_;
  Svg svg_;
  double top_ = 8 + std::max(bracket_height * static_cast<double>(plot_.brackets.size()), 8.0);
  double foot_ = top_;
  double shaded_to_ = 0;
};

} // namespace

std::string svg_of(const Plot& plot) { return Painter(plot).paint(); }

} // namespace archec::figures
