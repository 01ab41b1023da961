// One thing that a log shows.
#pragma once

#include "wire/signal.hpp"

#include <archec/decoder.hpp>

#include <optional>

namespace archec::log {

struct TopicState;

/// A piece of a message's fields, a part's variables or its states, in the order in which the decoder gave them.
struct Token {
  enum class Kind : std::uint8_t { Key, Scalar, Boolean, BeginList, BeginRecord, End, Bytes };

  Kind kind = Kind::Scalar;
  Value value; ///< A key's is its text. `Bytes` is a whole list of numbers, each a byte of its text.
};

/// What a message, a state, variables or a trace's line hold. It is apart from the event so that frames stay small.
struct Content {
  std::string_view name; ///< The message or the part.
  std::span<const Token> tokens;
  const TopicState* topic = nullptr;
  std::optional<std::string_view> payload; ///< In place of tokens, if it could not be decoded and the run prints it.
  bool is_row = false;                     ///< Its fields have no keys, and are the topic's `columns` in their order.
};

/// It points into its log's buffers, and is good until the next event is asked for.
struct Event {
  enum class Kind : std::uint8_t { Frame, RemoteFrame, ErrorFrame, Message, State, Variables, TraceLine };

  Nanoseconds time = 0;        ///< By its log's clock with its offset, or `no_time`.
  std::uint64_t place = 0;     ///< A line, or a byte.
  const void* holds = nullptr; ///< A frame's bytes, or a Content.
  std::uint32_t id = 0;
  std::uint32_t channel = 0; ///< Its number in the stream; see Stream::channel.
  std::uint32_t log = 0;     ///< Which of the stream's logs it is from, counted from 0.
  Kind kind = Kind::Frame;
  FrameFormat format = FrameFormat::Standard;
  std::uint8_t size = 0;
  bool place_is_byte = false;

  bool extended() const { return (static_cast<unsigned>(format) & 1U) != 0; }
  bool fd() const { return (static_cast<unsigned>(format) & 2U) != 0; }
  /// Of a frame.
  wire::Bytes data() const { return {static_cast<const std::uint8_t*>(holds), size}; }
  bool has_content() const { return kind >= Kind::Message; }
  const Content& content() const { return *static_cast<const Content*>(holds); }
};

struct ChannelName {
  std::string text;       ///< Empty if the log does not name it.
  bool is_number = false; ///< The log gave a number, and `text` is its digits.
};

} // namespace archec::log
