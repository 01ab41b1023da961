// Messages, their layout on the wire, and the buses that carry them.
#pragma once

#include "system/type.hpp"
#include "wire/checksum.hpp"
#include "wire/signal.hpp"

#include <archec/time.hpp>

namespace archec::sys {

/// A field is in a frame only if its selector is, with one of these raw values.
struct Multiplexing {
  FieldId selector;
  std::vector<Range> values;
};

struct Checksum {
  wire::Algorithm algorithm = wire::Algorithm::Xor8; ///< Unless there is a function.
  FunctionId function;                               ///< Takes the frame's id, length and bytes.
  std::vector<std::uint16_t> data_ids;               ///< None, one, or one for each value of the counter.
};

struct Field {
  std::string name;
  Location where;
  std::string doc;
  TypeId type; ///< Of its value: a real, if it is scaled.
  /// One for a scalar; for an array or a struct, one for each scalar in it, in order. None if the message is log-only.
  std::vector<wire::Signal> signals;
  std::optional<Multiplexing> when;
  std::optional<Range> counter; ///< The raw values that it runs through.
  std::optional<Checksum> checksum;
  std::vector<Range> invalid; ///< Raw values that mean "not available".
  std::string unusable;       ///< Why it cannot be read. Only a foreign file's can be so, and nothing uses it.
};

struct Message {
  std::string name;
  Location where;
  std::string doc;
  bool foreign = false;   ///< From another tool's file.
  bool log_only = false;  ///< It holds a string or a sequence, and so has no layout.
  std::uint32_t size = 0; ///< In bytes.
  std::optional<Nanoseconds> period;
  std::optional<Nanoseconds> tolerance; ///< How much later than its period it may come.
  Table<Field> fields;
};

struct Bus {
  std::string name;
  Location where;
  std::string medium;
  std::optional<std::int64_t> bitrate;
  std::optional<std::int64_t> data_bitrate;
  std::vector<std::string> channels; ///< Its names in logs, numbers in decimal. None: any channel.
};

struct Route {
  Location where;
  MessageId message;
  BusId bus;
  std::optional<std::uint32_t> id;
  bool extended = false;
  bool fd = false;
  bool j1939 = false; ///< Frames match by their parameter group, whatever their priority and addresses.
  std::string topic;
};

} // namespace archec::sys
