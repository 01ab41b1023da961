// A BLF file is a header and then objects. Most are containers, whose contents, joined, are the objects that matter.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

namespace archec::blf {

using Bytes = std::span<const std::uint8_t>;

template <class Number>
Number number_at(Bytes bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Number number;
  std::memcpy(&number, bytes.subspan(offset, sizeof number).data(), sizeof number);
  return number;
}

/// How every object starts.
struct Header {
  static constexpr std::size_t bytes = 16;
  static constexpr std::uint32_t signature = 0x4A42'4F4C; // LOBJ
  static constexpr std::uint32_t container = 10;

  std::uint16_t header_size = 0;
  std::uint16_t version = 0;
  std::uint32_t size = 0; ///< With the header, and without padding.
  std::uint32_t type = 0;
};

/// Vector pads some types of object by `size % 4` bytes and others not at all, and other writers pad to 4 or 8.
inline constexpr std::size_t most_padding = 7;

/// Whether the last `bytes` of a file are padding, and not the start of an object.
inline bool is_padding(Bytes bytes) { return bytes.size() <= most_padding && std::ranges::count(bytes, 'L') == 0; }

/// The header at the start of `bytes`, if it is all there and makes sense.
inline std::optional<Header> header_in(Bytes bytes) {
  if (bytes.size() < Header::bytes || number_at<std::uint32_t>(bytes, 0) != Header::signature) return std::nullopt;
  const Header header{number_at<std::uint16_t>(bytes, 4), number_at<std::uint16_t>(bytes, 6),
                      number_at<std::uint32_t>(bytes, 8), number_at<std::uint32_t>(bytes, 12)};
  if (header.header_size < Header::bytes || header.header_size > header.size) return std::nullopt;
  return header;
}

/// Where the first header is that starts at or before `last`.
inline std::optional<std::size_t> find_header(Bytes bytes, std::size_t last) {
  for (std::size_t at = 0; at <= last && at + Header::bytes <= bytes.size(); ++at)
    if (header_in(bytes.subspan(at))) return at;
  return std::nullopt;
}

} // namespace archec::blf
