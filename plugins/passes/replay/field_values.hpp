// All of a message's fields, from a frame or by their names. It is slow beside a MessageFeed, which reads only a few.
#pragma once

#include "named_values.hpp"

#include "log/event.hpp"

namespace archec::replay {

class FieldValues {
public:
  explicit FieldValues(const sys::System& system) : system_(system) {}

  /// Of each field: unknown if the event lacks it, and nothing if it has no place in the event. They are good until the
  /// next call.
  std::vector<std::optional<Value>> of(const sys::Message& message, const log::Event& event);

private:
  const sys::System& system_;
  std::deque<ValueStore> named_values_;
  std::deque<std::vector<Value>> frame_values_;
};

} // namespace archec::replay
