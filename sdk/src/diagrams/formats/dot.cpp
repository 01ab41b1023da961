#include "diagrams/formats/dot.hpp"

#include "figures/svg.hpp"

#include <archec/html.hpp>

namespace archec::diagrams::dot {

std::string lines_of(std::string_view text, double width) {
  constexpr std::size_t most_lines = 12;
  std::string label;
  for (const std::string& line : figures::wrapped(text, width, most_lines)) {
    if (!label.empty()) label += "<br/>";
    for (const char c : html_text(line)) label.append(c == '\\' ? 2 : 1, c);
  }
  return label.empty() ? " " : label; // It refuses an empty one.
}

} // namespace archec::diagrams::dot
