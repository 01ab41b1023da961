// Compressed logs.
#pragma once

#include "log/input.hpp"

namespace archec::log {

/// How many of a log's first bytes tell how it is compressed.
inline constexpr std::size_t magic_size = 4;

/// The input's bytes, unpacked if they start with the `head` of a gzip or a zstd file.
std::unique_ptr<Input> unpacked(std::unique_ptr<Input> input, std::string_view head);

} // namespace archec::log
