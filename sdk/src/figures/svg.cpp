#include "figures/svg.hpp"

#include "base/text.hpp"

#include <archec/html.hpp>
#include <archec/reporter.hpp>

#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace archec::figures {
namespace {

/// Of the character that starts with this byte, in Arial at 12 pixels.
double width_of(char first_byte) {
  const auto is_in = [&](std::string_view letters) { return letters.find(first_byte) != std::string_view::npos; };
  const auto byte = static_cast<unsigned char>(first_byte);
  if (!starts_character(first_byte)) return 0;
  if (byte >= 0xE0) return 12.2;
  if (byte >= 0x80) return 8;
  if (is_in(" fijlrtI.,:;!|'()[]/-")) return 3.7;
  if (is_in("mwMW@%")) return 10.4;
  return std::isupper(byte) != 0 ? 8.7 : 6.9;
}

/// In bytes, and never less than one character.
std::size_t length_that_fits(std::string_view text, double width) {
  std::size_t length = 0;
  for (double used = 0; length < text.size(); ++length)
    if (used += width_of(text[length]); used > width && length > 0 && starts_character(text[length])) break;
  return length;
}

std::string on_one_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

} // namespace

double text_width(std::string_view text) {
  double width = 0;
  for (const char byte : text) width += width_of(byte);
  return width;
}

std::string cut_to(std::string_view text, double width) {
  std::string line = on_one_line(text);
  if (text_width(line) <= width + 0.01) return line;
  return line.substr(0, length_that_fits(line, width - text_width("…"))) + "…";
}

std::vector<std::string> wrapped(std::string_view text, double width, std::size_t most_lines) {
  const std::string whole = on_one_line(text);
  std::vector<std::string> lines;
  for (std::string_view rest = whole; !rest.empty();) {
    std::size_t length = length_that_fits(rest, width);
    if (length == rest.size() || lines.size() + 1 == most_lines) {
      lines.push_back(cut_to(rest, width));
      break;
    }
    // A name is easier to read whole, even if it is somewhat too long.
    const std::size_t space = rest.rfind(' ', length);
    length = space != std::string_view::npos && space > 0
                 ? space
                 : std::min(rest.find(' ', 1), length_that_fits(rest, 2 * width));
    lines.emplace_back(rest.substr(0, length));
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', length), rest.size()));
  }
  return lines;
}

std::string pixels(double length) { return fmt::format("{}", std::round(length * 10) / 10 + 0.0); }

std::string band_classes(std::ptrdiff_t number) { return fmt::format("band band{}", number % bands); }

void Svg::rect(Box box, std::string_view classes, double radius) {
  body_ +=
      fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"{}/>)", classes, pixels(box.x), pixels(box.y),
                  pixels(box.width), pixels(box.height), radius > 0 ? fmt::format(R"( rx="{}")", pixels(radius)) : "");
}

void Svg::circle(Point centre, double radius, std::string_view classes) {
  body_ += fmt::format(R"(<circle class="{}" cx="{}" cy="{}" r="{}"/>)", classes, pixels(centre.x), pixels(centre.y),
                       pixels(radius));
}

void Svg::line(Point from, Point to, std::string_view classes) {
  path(fmt::format("M{} {}L{} {}", pixels(from.x), pixels(from.y), pixels(to.x), pixels(to.y)), classes);
}

void Svg::polygon(std::initializer_list<Point> corners, std::string_view classes) {
  std::string commands;
  for (const Point corner : corners)
    commands += fmt::format("{}{} {}", commands.empty() ? 'M' : 'L', pixels(corner.x), pixels(corner.y));
  path(commands + "Z", classes);
}

void Svg::path(std::string_view commands, std::string_view classes) {
  if (!commands.empty()) body_ += fmt::format(R"(<path class="{}" d="{}"/>)", classes, commands);
}

void Svg::text(Point at, std::string_view text, std::string_view classes, Align align) {
  add_text(at, html_text(text), classes, align);
}

void Svg::fitted_text(Point at, std::string_view text, double width, std::string_view classes, Align align) {
  constexpr double widest_tooltip = 4000;
  const std::string shown = cut_to(text, width);
  const std::string tooltip = shown == text ? "" : "<title>" + html_text(cut_to(text, widest_tooltip)) + "</title>";
  add_text(at, html_text(shown) + tooltip, classes, align);
}

void Svg::add_text(Point at, std::string_view markup, std::string_view classes, Align align) {
  if (markup.empty()) return;
  constexpr double middle_to_baseline = 4;
  const char* anchor = align == Align::Middle ? R"( text-anchor="middle")" : R"( text-anchor="end")";
  body_ +=
      fmt::format(R"(<text{} x="{}" y="{}"{}>{}</text>)", classes.empty() ? "" : fmt::format(R"( class="{}")", classes),
                  pixels(at.x), pixels(at.y + middle_to_baseline), align == Align::Start ? "" : anchor, markup);
}

void Svg::arrowhead(Point tip, Point from, std::string_view classes) {
  const double angle = std::atan2(from.y - tip.y, from.x - tip.x);
  const auto barb = [&](double turn) {
    return Point{tip.x + 9 * std::cos(angle + turn), tip.y + 9 * std::sin(angle + turn)};
  };
  polygon({tip, barb(0.4), barb(-0.4)}, classes);
}

void Svg::cross(Point centre, std::string_view classes) {
  path(fmt::format("M{} {}l10 10m0 -10l-10 10", pixels(centre.x - 5), pixels(centre.y - 5)), classes);
}

void Svg::begin_link(std::string_view anchor) {
  is_in_link_ = !anchor.empty();
  if (is_in_link_) body_ += fmt::format(R"(<a href="#{}">)", html_text(anchor));
}

void Svg::end_link() {
  if (std::exchange(is_in_link_, false)) body_ += "</a>";
}

std::string Svg::finish(double width, double height, std::string_view description) const {
  // Any smaller, its text could not be read, so then the page lets it scroll.
  constexpr double least_scale = 0.7;
  return fmt::format(
      R"(<svg class="figure" role="img" aria-label="{0}" viewBox="0 0 {1} {2}" width="{1}" height="{2}" style="--least:{3}px">{4}</svg>)",
      html_text(description), std::ceil(width), std::ceil(height), std::ceil(width * least_scale), body_);
}

} // namespace archec::figures
