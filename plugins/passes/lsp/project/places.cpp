#include "project/places.hpp"

#include "base/text.hpp"

namespace archec::lsp {
namespace {

/// A character's units are counted at its first byte, unless they are bytes.
std::uint32_t units_of(char byte, Encoding encoding) {
  if (encoding == Encoding::Utf8) return 1;
  if (!starts_character(byte)) return 0;
  return encoding == Encoding::Utf16 && static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
}

} // namespace

std::uint32_t width_of(std::string_view text, Encoding encoding) {
  std::uint32_t width = 0;
  for (const char byte : text) width += units_of(byte, encoding);
  return width;
}

std::string_view first_units(std::string_view line, std::uint32_t units, Encoding encoding) {
  std::size_t size = 0;
  for (std::uint32_t width = 0; size < line.size() && (width < units || !starts_character(line[size])); ++size)
    width += units_of(line[size], encoding);
  return line.substr(0, size);
}

std::size_t offset_of(std::string_view text, Point point, Encoding encoding) {
  std::size_t start = 0;
  for (std::uint32_t line = 0; line < point.line && start < text.size(); ++start)
    if (ends_line(text, start)) ++line;
  return start + first_units(text.substr(start, end_of_line(text, start) - start), point.character, encoding).size();
}

Point point_at(std::string_view text, std::size_t offset, Encoding encoding) {
  const std::size_t start = start_of_line(text, offset);
  Point point{.character = width_of(text.substr(start, offset - start), encoding)};
  for (std::size_t at = 0; at < start; ++at)
    if (ends_line(text, at)) ++point.line;
  return point;
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).find_last_of("\r\n") + 1;
}

std::size_t end_of_line(std::string_view text, std::size_t offset) {
  return std::min(text.find_first_of("\r\n", offset), text.size());
}

} // namespace archec::lsp
