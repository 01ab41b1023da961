// What one CAN frame can carry.
#pragma once

#include "system/message.hpp"

#include <algorithm>
#include <array>

namespace archec::wire {

/// Whether one CAN frame can carry its message. J1939's longer ones take several.
inline bool is_one_frame(const sys::Route& route, const sys::Message& message) {
  return route.id && *route.id <= (route.extended ? 0x1FFFFFFFU : 0x7FFU) && !message.log_only &&
         message.size <= (route.fd ? 64 : 8);
}

/// The length of the frame for a message of up to 64 bytes. Above 8 bytes, CAN FD has only a few lengths.
inline std::uint32_t frame_size(std::uint32_t size) {
  static constexpr std::array<std::uint32_t, 7> lengths = {12, 16, 20, 24, 32, 48, 64};
  return size <= 8 ? size : *std::ranges::lower_bound(lengths, size);
}

/// The bits of a J1939 id that are its parameter group. Below format 240 (PDU1), the group's low byte is a destination.
inline std::uint32_t group_mask(std::uint32_t id) { return ((id >> 16U) & 0xFFU) < 240 ? 0x3FF0000U : 0x3FFFF00U; }

} // namespace archec::wire
