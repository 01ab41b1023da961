#pragma once

#include "system/id.hpp"

#include "base/value.hpp"

namespace archec::sys {

/// A message at a port.
struct Passage {
  PartId part;
  PortId port;
  MessageId message;
  /// One for each field, as the model's expressions see it; good only during the call that is given it.
  std::span<const Value> fields;
};

} // namespace archec::sys
