// The records that an MCAP file is made of.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace archec::mcap {

using Bytes = std::span<const std::uint8_t>;

/// It starts and ends a file.
inline constexpr std::string_view magic = "\x89MCAP0\r\n";

/// The most bytes of a chunk or a message that are held in memory.
inline constexpr std::uint64_t largest_record = std::uint64_t{512} << 20U;

enum class Op : std::uint8_t {
  Invalid = 0,
  Header = 1,
  Footer = 2,
  Schema = 3,
  Channel = 4,
  Message = 5,
  Chunk = 6,
  MessageIndex = 7,
  ChunkIndex = 8,
  Statistics = 11,
  DataEnd = 15,
};

inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Takes a record's fields in turn. Past the end they are zero or empty, and it is no longer `whole`.
class Fields {
public:
  explicit Fields(Bytes bytes) : rest_(bytes) {}

  template <class Number>
  Number number() {
    static_assert(std::endian::native == std::endian::little);
    Number value{};
    if (const Bytes taken = bytes(sizeof value); !taken.empty()) std::memcpy(&value, taken.data(), sizeof value);
    return value;
  }

  Bytes bytes(std::uint64_t count) {
    if (count > rest_.size()) {
      whole_ = false;
      return rest_ = {};
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  /// An array or a map, which have their size in bytes before them.
  Bytes sized() { return bytes(number<std::uint32_t>()); }
  std::string_view text() { return as_text(sized()); }

  std::size_t left() const { return rest_.size(); }
  bool whole() const { return whole_; }

private:
  Bytes rest_;
  bool whole_ = true;
};

/// What every record starts with.
struct Head {
  static constexpr std::uint64_t size = 9;

  /// `Op::Invalid` if there are too few bytes.
  static Head of(Bytes bytes) {
    if (bytes.size() < size) return {};
    Fields fields(bytes);
    return {fields.number<Op>(), fields.number<std::uint64_t>()};
  }

  /// Whether it can be a record, in `room` bytes from its start.
  bool fits(std::uint64_t room) const { return op != Op::Invalid && room >= size && length <= room - size; }

  Op op = Op::Invalid;
  std::uint64_t length = 0; ///< Of what follows the head.
};

/// What comes before a message's payload.
struct MessageHead {
  static constexpr std::uint64_t size = 22;

  static MessageHead of(Bytes body) {
    Fields fields(body);
    const auto channel = fields.number<std::uint16_t>();
    fields.number<std::uint32_t>(); // Its sequence number.
    return {channel, fields.number<std::uint64_t>()};
  }

  std::uint16_t channel = 0;
  std::uint64_t log_time = 0;
};

/// Calls `visit(head, body)` for the whole records that `bytes` starts with, and gives how many bytes they take.
template <class Visit>
std::size_t for_each_record(Bytes bytes, const Visit& visit) {
  for (std::size_t at = 0;;) {
    const Head head = Head::of(bytes.subspan(at));
    if (!head.fits(bytes.size() - at) || (head.op == Op::Message && head.length < MessageHead::size)) return at;
    visit(head, bytes.subspan(at + Head::size, head.length));
    at += Head::size + head.length;
  }
}

} // namespace archec::mcap
