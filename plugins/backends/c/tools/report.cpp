#include "report.hpp"

#include <regex>

namespace archec::c::tools {
namespace {

/// It goes by the layout: only a function's heading and its closing brace start at the margin.
std::string function_around(const SourceFile& file, std::uint32_t line) {
  static const std::regex heading(R"(^(?:[A-Za-z_][\w *]*[ *])?([A-Za-z_]\w*) ?\((?!\*))");
  for (std::uint32_t at = line; at > 0; --at) {
    const std::string text(file.line(at).substr(0, 200));
    std::smatch parts;
    const bool is_heading = std::regex_search(text, parts, heading);
    if (at < line && (text.starts_with('}') || (is_heading && text.ends_with('}')))) break;
    if (is_heading) return text.ends_with(';') ? "" : parts.str(1);
  }
  return {};
}

} // namespace

Report report_on(const Generation& request, std::span<const GeneratedFile> files) {
  return {request, files, {"C", function_around}};
}

} // namespace archec::c::tools
