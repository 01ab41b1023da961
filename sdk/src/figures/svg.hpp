// Shapes and text as one `<svg>` element of an HTML page. Colours come from the classes of page.css, and nothing has
// an id, so a page may hold any number of them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace archec::figures {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point centre() const { return {x + width / 2, y + height / 2}; }
};

inline constexpr double line_height = 15;
inline constexpr double bold_widening = 1.08;

/// An estimate that errs on the wide side, since the reader's browser chooses the font.
double text_width(std::string_view text);
/// On one line, and ending in "…" if it had to be cut to fit.
std::string cut_to(std::string_view text, double width);
/// Broken at spaces where it can be. The last of `most_lines` is cut.
std::vector<std::string> wrapped(std::string_view text, double width, std::size_t most_lines);
/// With a tenth of a pixel, which is all that shows.
std::string pixels(double length);
inline constexpr std::ptrdiff_t bands = 6; ///< How many colours they have.
/// For the band of the `number`th of several states or fields, so that neighbours differ in colour.
std::string band_classes(std::ptrdiff_t number);

class Svg {
public:
  enum class Align : std::uint8_t { Start, Middle, End };

  void rect(Box box, std::string_view classes, double radius = 0);
  void circle(Point centre, double radius, std::string_view classes);
  void line(Point from, Point to, std::string_view classes);
  void polygon(std::initializer_list<Point> corners, std::string_view classes);
  void path(std::string_view commands, std::string_view classes);
  /// `at` is level with the middle of the letters.
  void text(Point at, std::string_view text, std::string_view classes = {}, Align align = Align::Start);
  /// Cut to fit, with all of it as its tooltip.
  void fitted_text(Point at, std::string_view text, double width, std::string_view classes = {},
                   Align align = Align::Start);
  void arrowhead(Point tip, Point from, std::string_view classes);
  void cross(Point centre, std::string_view classes);

  /// What is drawn between these two leads to that id in the page, if it is not empty.
  void begin_link(std::string_view anchor);
  void end_link();

  /// `description` is for those who cannot see it.
  std::string finish(double width, double height, std::string_view description) const;

private:
  void add_text(Point at, std::string_view markup, std::string_view classes, Align align);

  std::string body_;
  bool is_in_link_ = false;
};

} // namespace archec::figures
