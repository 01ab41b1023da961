// A decoder turns the bytes of one log format into events.
#pragma once

#include <archec/plugin.hpp>
#include <archec/time.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>

namespace archec {

namespace log {
class Batch;
}

/// The time of an event in a log that has no timestamps.
inline constexpr Nanoseconds no_time = std::numeric_limits<Nanoseconds>::min();

/// A bus as one log names it. Get one from LogSink::channel; it is good for the whole log.
/// `Channel{}` is for events whose log does not say which bus they were on.
enum class Channel : std::uint16_t {};

enum class FrameFormat : std::uint8_t { Standard = 0, Extended = 1, Fd = 2, ExtendedFd = 3 };

constexpr FrameFormat frame_format(bool extended, bool fd) {
  return static_cast<FrameFormat>((extended ? 1 : 0) | (fd ? 2 : 0));
}

/// Collects a decoder's events. It copies what it is given, and no call is virtual or allocates once it has warmed up.
class LogSink {
public:
  explicit LogSink(log::Batch& batch) : batch_(&batch) {}

  /// The place of the events and problems that follow: a line in a text log, a byte in a binary one.
  void at_line(std::uint64_t line);
  void at_byte(std::uint64_t offset);
  /// Something at this place could not be read. It is an error of the run, and reading goes on.
  void problem(std::string_view message, std::string_view mend = {});

  Channel channel(std::string_view name);
  Channel channel(std::uint32_t number);

  /// `id` has no flag bits, and `data` is at most 64 bytes.
  void frame(Nanoseconds time, Channel channel, std::uint32_t id, FrameFormat format,
             std::span<const std::uint8_t> data);
  void remote_frame(Nanoseconds time, Channel channel, std::uint32_t id, FrameFormat format);
  void error_frame(Nanoseconds time, Channel channel);

  /// A message by name. Its fields follow, as `key` and a value each, until the next event.
  /// An event and all its values are given in one call of LogParser::feed or LogParser::finish.
  void message(Nanoseconds time, std::string_view name, Channel channel = {});
  /// A part's state: `text` follows, once for each region.
  void state(Nanoseconds time, std::string_view part);
  /// A part's variables, which follow like a message's fields.
  void variables(Nanoseconds time, std::string_view part);
  /// Takes back the last event with its values, when the rest of it turns out to be unreadable.
  void retract();

  void key(std::string_view name);
  void boolean(bool value);
  void integer(std::int64_t value);
  void unsigned_integer(std::uint64_t value);
  void real(double value);
  void text(std::string_view value);
  /// A value that is not available.
  void unknown();
  /// A list of values, or a record of keys and values, up to its `end`.
  void begin_list();
  void begin_record();
  void end();

private:
  log::Batch* batch_;
};

/// Reads one log. The events must not depend on where the chunks end.
class LogParser {
public:
  virtual ~LogParser();
  /// `chunk` is gone after the call.
  virtual void feed(std::string_view chunk, LogSink& sink) = 0;
  /// The log has ended, perhaps in the middle of a record.
  virtual void finish(LogSink& sink) = 0;
};

class Decoder : public Extension {
public:
  static constexpr std::string_view kind = "decoder";
  /// Whether a log that starts with `head` is in this format. `head` may end in the middle of a record.
  virtual bool recognises(std::string_view head) const = 0;
  virtual std::unique_ptr<LogParser> open() const = 0;
};

} // namespace archec
