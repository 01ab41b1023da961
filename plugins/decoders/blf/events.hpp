// What each type of object means.
#pragma once

#include "layout.hpp"

#include <archec/decoder.hpp>

namespace archec::blf {

namespace type {
inline constexpr std::uint32_t can_message = 1;
inline constexpr std::uint32_t can_error = 2;
inline constexpr std::uint32_t can_error_ext = 73;
inline constexpr std::uint32_t can_message_2 = 86;
inline constexpr std::uint32_t can_fd_message = 100;
inline constexpr std::uint32_t can_fd_message_64 = 101;
inline constexpr std::uint32_t can_fd_error_64 = 104;
} // namespace type

constexpr bool is_event(std::uint32_t code) {
  using namespace type;
  return code == can_message || code == can_message_2 || code == can_fd_message || code == can_fd_message_64 ||
         code == can_error || code == can_error_ext || code == can_fd_error_64;
}

/// Gives the frame in `object`, whose time counts from `start`. False if its fields make no sense.
bool give_event(const Header& header, Bytes object, Nanoseconds start, LogSink& sink);

/// Counts an object that is no event, or reports it if it means that frames are missing.
void skip_object(std::uint32_t code, LogSink& sink);

} // namespace archec::blf
