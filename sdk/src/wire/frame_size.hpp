#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace archec::wire {

/// The length of the frame for a message of up to 64 bytes. Above 8 bytes, CAN FD has only a few lengths.
inline std::uint32_t frame_size(std::uint32_t size) {
  static constexpr std::array<std::uint32_t, 7> lengths = {12, 16, 20, 24, 32, 48, 64};
  return size <= 8 ? size : *std::ranges::lower_bound(lengths, size);
}

} // namespace archec::wire
