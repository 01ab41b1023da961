#include "events.hpp"

#include <algorithm>
#include <array>

namespace archec::blf {
namespace {

constexpr std::uint32_t extended_flag = 0x8000'0000;
constexpr std::uint32_t id_bits = 0x1FFF'FFFF;
constexpr std::uint8_t requested = 2; ///< The direction beside 0 for Rx and 1 for Tx.

struct Frame {
  std::uint32_t channel = 0;
  std::uint32_t id = 0; ///< With its flag.
  bool only_requested = false;
  bool remote = false;
  bool fd = false;
  Bytes data;
};

/// The versions of the header differ only around the unit and the time.
std::optional<Nanoseconds> time_of(const Header& header, Bytes object, Nanoseconds start) {
  constexpr std::uint32_t ten_microseconds = 1;
  constexpr std::uint32_t nanoseconds = 2;
  if (header.version < 1 || header.version > 3 || header.header_size < 32) return std::nullopt;
  const auto unit = number_at<std::uint32_t>(object, 16);
  auto time = number_at<Nanoseconds>(object, 24);
  if (unit == ten_microseconds ? __builtin_mul_overflow(time, 10'000, &time) : unit != nanoseconds) return std::nullopt;
  if (__builtin_add_overflow(time, start, &time) || time == no_time) return std::nullopt;
  return time;
}

[[gnu::always_inline]] inline bool give(Nanoseconds time, const Frame& frame, LogSink& sink) {
  const bool extended = (frame.id & extended_flag) != 0;
  if (frame.only_requested)
    sink.skip("transmit request");
  else if (frame.remote)
    sink.remote_frame(time, sink.channel(frame.channel), frame.id & id_bits, frame_format(extended, false));
  else
    sink.frame(time, sink.channel(frame.channel), frame.id & id_bits, frame_format(extended, frame.fd), frame.data);
  return true;
}

/// The fields that types 1, 86 and 100 start with. A request has none of the flags that the transceiver sets.
Frame frame_in(Bytes body, bool fd, Bytes data) {
  constexpr std::uint8_t remote_flag = 0x80;
  return {.channel = number_at<std::uint16_t>(body, 0),
          .id = number_at<std::uint32_t>(body, 4),
          .only_requested = (body[2] & ~remote_flag) == requested,
          .remote = (body[2] & remote_flag) != 0,
          .fd = fd,
          .data = data};
}

bool give_classic(Nanoseconds time, Bytes body, LogSink& sink) {
  constexpr std::size_t data_at = 8;
  if (body.size() < data_at) return false;
  const std::size_t size = std::min<std::size_t>(body[3], 8);
  return body.size() >= data_at + size && give(time, frame_in(body, false, body.subspan(data_at, size)), sink);
}

bool give_fd(Nanoseconds time, Bytes body, LogSink& sink) {
  constexpr std::size_t data_at = 20;
  if (body.size() < data_at) return false;
  const std::size_t size = body[14];
  return size <= 64 && body.size() >= data_at + size &&
         give(time, frame_in(body, (body[13] & 1) != 0, body.subspan(data_at, size)), sink);
}

bool give_fd_64(Nanoseconds time, Bytes body, std::size_t header_size, LogSink& sink) {
  constexpr std::size_t data_at = 40;
  constexpr std::uint32_t remote_flag = 0x10;
  constexpr std::uint32_t fd_flag = 0x1000;
  if (body.size() < data_at || body[2] > 64) return false;
  // Further fields may follow the data, at an offset that counts from the object's start.
  const std::size_t extension = body[35];
  if (extension != 0 && extension < header_size + data_at) return false;
  const std::size_t end = extension == 0 ? body.size() : std::min(body.size(), extension - header_size);
  const std::size_t size = body[2];
  Bytes data = body.subspan(data_at, std::min(size, end - data_at));
  // Some loggers store fewer bytes than they count, and CANoe takes zeros for them.
  std::array<std::uint8_t, 64> padded;
  if (data.size() < size) {
    std::fill(std::ranges::copy(data, padded.begin()).out, padded.end(), 0);
    data = Bytes(padded).first(size);
  }
  const auto flags = number_at<std::uint32_t>(body, 12);
  return give(time,
              {.channel = body[0],
               .id = number_at<std::uint32_t>(body, 4),
               .only_requested = body[34] == requested,
               .remote = (flags & remote_flag) != 0,
               .fd = (flags & fd_flag) != 0,
               .data = data},
              sink);
}

bool give_error(Nanoseconds time, Bytes body, bool has_wide_channel, LogSink& sink) {
  if (body.size() < 2) return false;
  sink.error_frame(time, sink.channel(has_wide_channel ? number_at<std::uint16_t>(body, 0) : std::uint32_t{body[0]}));
  return true;
}

std::string_view kind_of(std::uint32_t code) {
  const auto among = [&](std::initializer_list<std::uint32_t> codes) { return std::ranges::count(codes, code) > 0; };
  if (code == 3) return "overload";
  if (code == 4) return "statistics";
  if (among({31, 44, 74, 129})) return "status";
  if (among({6, 7, 8, 9, 72})) return "variable";
  if (among({65, 92, 96})) return "text";
  if ((code >= 11 && code <= 21) || (code >= 57 && code <= 64) || among({42, 43, 54, 75, 87, 88, 89, 105}))
    return "LIN";
  return "other";
}

} // namespace

bool give_event(const Header& header, Bytes object, Nanoseconds start, LogSink& sink) {
  const std::optional<Nanoseconds> time = time_of(header, object, start);
  if (!time) return false;
  const Bytes body = object.subspan(header.header_size);
  switch (header.type) {
  case type::can_message:
  case type::can_message_2: return give_classic(*time, body, sink);
  case type::can_fd_message: return give_fd(*time, body, sink);
  case type::can_fd_message_64: return give_fd_64(*time, body, header.header_size, sink);
  default: return give_error(*time, body, header.type != type::can_fd_error_64, sink);
  }
}

void skip_object(std::uint32_t code, LogSink& sink) {
  constexpr std::uint32_t overrun = 91;
  constexpr std::uint32_t restore_points = 115; // The file's index, and no record of the recording.
  constexpr std::uint32_t data_lost = 125;
  constexpr std::uint32_t can_xl_frame = 139;
  if (code == overrun || code == data_lost)
    sink.problem("the logger says that it could not keep up, so frames are missing");
  else if (code == can_xl_frame)
    sink.problem("a frame of a CAN XL channel is lost, since those are not read");
  else if (code != restore_points)
    sink.skip(kind_of(code));
}

} // namespace archec::blf
