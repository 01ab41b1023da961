#pragma once

#include <archec/location.hpp>

namespace archec::text_report {

/// A source line as a terminal shows it, and the cells of it that a location means.
struct Excerpt {
  std::string line;
  std::size_t indent = 0; ///< Cells before the caret.
  std::size_t width = 0;  ///< 0 if the location has no column.
};

/// Tabs become spaces, and a very long line is cut to the part around the location.
Excerpt excerpt_at(Location where);

} // namespace archec::text_report
