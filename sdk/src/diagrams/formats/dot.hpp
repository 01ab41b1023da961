// What DOT's graphs and charts share.
#pragma once

#include <string>

namespace archec::diagrams::dot {

inline constexpr const char* defaults = R"(  graph [fontname=Helvetica, fontsize=11, color="#4d586a"]
  node [fontname=Helvetica, fontsize=11, color="#4d586a", fillcolor="#eef3fb"]
  edge [fontname=Helvetica, fontsize=10, color="#4d586a", arrowsize=0.8]
)";

/// For a label in angle brackets, broken to that width. A backslash still starts an escape there.
std::string lines_of(std::string_view text, double width);

} // namespace archec::diagrams::dot
