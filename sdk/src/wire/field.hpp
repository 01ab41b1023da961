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

/// Whether the field's multiplexers let it in, given a value for each field. One that is unknown keeps nothing out.
bool is_on_page(const sys::Message& message, const sys::Field& field, std::span<const Value> fields);

/// The raw value of a field that is given by name: the value itself, unless it is a scaled number.
inline Value raw_of(const sys::Field& field, const Value& value) {
  const bool is_scaled = value.kind() < Value::Kind::Text && !field.signals.empty() && field.signals[0].scaling;
  return is_scaled ? to_raw(field.signals[0], value) : value;
}

/// The value of a field that is present, invalid or not. An array or a struct is built in `storage`, which keeps its
/// capacity from one call to the next.
Value read_field(const sys::Table<sys::Type>& types, const sys::Field& field, Bytes frame, std::vector<Value>& storage);

} // namespace archec::wire
