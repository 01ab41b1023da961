// Reading a message's fields from a frame.
#pragma once

#include "system/message.hpp"

namespace archec::wire {

enum class Presence : std::uint8_t {
  Present,
  OtherPage, ///< Its multiplexer has another value.
  CutOff,    ///< The frame ends before it, or before its multiplexer.
};

/// For a field that has a layout and is not unusable. Multiplexers may be nested, but not in a circle.
Presence presence(const sys::Message& message, const sys::Field& field, Bytes frame);

/// Whether a scalar field's raw value means "not available".
bool is_invalid(const sys::Field& field, const Value& raw);

/// The value of a field that is present, invalid or not. An array or a struct is built in `storage`, which keeps its
/// capacity from one call to the next.
Value read_field(const sys::Table<sys::Type>& types, const sys::Field& field, Bytes frame, std::vector<Value>& storage);

} // namespace archec::wire
