// For a reporter that writes HTML.
#pragma once

#include <string>
#include <string_view>

namespace archec {

namespace figures {
class Drawing;
}
namespace detail {
struct ReportAccess;
}

/// `printable` text that stays text, between tags or in a quoted attribute.
std::string html_text(std::string_view text);

/// A whole page, which can load nothing from anywhere. It has the styles that figures need, in light and dark, and then
/// `style`. The title is plain text; `style` and `body` are written as they are.
std::string html_page(std::string_view title, std::string_view style, std::string_view body);

/// A plot, a sequence chart or a diagram. It is good while the reporter writes.
class Figure {
public:
  /// Plain text.
  const std::string& caption() const;
  /// One element, with the caption, for the body of an `html_page`. Each call draws it.
  std::string html() const;

private:
  friend struct detail::ReportAccess;
  Figure() = default;
  const figures::Drawing* drawing_ = nullptr;
};

} // namespace archec
