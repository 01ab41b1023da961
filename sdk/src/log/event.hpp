// One thing that a log shows.
#pragma once

#include "wire/signal.hpp"

#include <archec/decoder.hpp>

namespace archec::log {

/// A piece of a message's fields, a part's variables or its states, in the order in which the decoder gave them.
struct Token {
  enum class Kind : std::uint8_t { Key, Scalar, Boolean, BeginList, BeginRecord, End };

  Kind kind = Kind::Scalar;
  Value value; ///< A key's is its text.
};

/// It points into its log's buffers, and is good until the next event is asked for.
struct Event {
  enum class Kind : std::uint8_t { Frame, RemoteFrame, ErrorFrame, Message, State, Variables };

  Nanoseconds time = 0; ///< By its log's clock, or `no_time`.
  Kind kind = Kind::Frame;
  FrameFormat format = FrameFormat::Standard;
  std::uint32_t channel = 0; ///< Its number in the stream; see Stream::channel.
  std::uint32_t id = 0;
  wire::Bytes data;
  std::string_view name; ///< The message or the part.
  std::span<const Token> tokens;

  bool extended() const { return (static_cast<unsigned>(format) & 1U) != 0; }
  bool fd() const { return (static_cast<unsigned>(format) & 2U) != 0; }
};

struct ChannelName {
  std::string text;       ///< Empty if the log does not name it.
  bool is_number = false; ///< The log gave a number, and `text` is its digits.
};

} // namespace archec::log
