// Places as an editor counts them: from 0, and along a line in the units that were agreed on.
#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace archec::lsp {

enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

struct Point {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
  auto operator<=>(const Point&) const = default;
};

struct Span {
  Point start;
  Point end;
  auto operator<=>(const Span&) const = default;
};

struct Place {
  std::string uri;
  Span span;
  auto operator<=>(const Place&) const = default;
};

struct Edit {
  Span span;
  std::string text;
};

/// A request that is well formed, and cannot be met. The reason is for the user.
class Refusal : public std::runtime_error {
public:
  using runtime_error::runtime_error;
};

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// How many units the text takes.
std::uint32_t width_of(std::string_view text, Encoding encoding);
/// The start of the line that takes that many units; all of it, if it is shorter.
std::string_view first_units(std::string_view line, std::uint32_t units, Encoding encoding);
/// In bytes. A point beyond its line is at the line's end, and one beyond the text at the text's.
std::size_t offset_of(std::string_view text, Point point, Encoding encoding);
Point point_at(std::string_view text, std::size_t offset, Encoding encoding);
/// The offset of the start of the line that has this one.
std::size_t start_of_line(std::string_view text, std::size_t offset);
/// The offset of its ending.
std::size_t end_of_line(std::string_view text, std::size_t offset);

} // namespace archec::lsp
