// From a message's values to the bytes of a frame: the inverse of reading its fields.
#pragma once

#include "wire/field_checksum.hpp"

namespace archec::wire {

/// Puts a raw value into the signal's bits, and leaves the others alone. One that they cannot hold becomes the nearest
/// that they can, and an unknown one zero. The frame must hold the signal.
void write_raw(const Signal& signal, const Value& raw, std::span<std::uint8_t> frame);

class Encoder {
public:
  /// For a message that has a layout. `size` is the frame's, and at least the message's.
  Encoder(const sys::System& system, const sys::Message& message, std::uint32_t id, std::size_t size);

  /// With a value for each field. Counters are as given, and checksums are worked out, in the order of their fields.
  /// Fields that a multiplexer leaves out are not written, and spare bits are zero. Good until the next call.
  Bytes encode(std::span<const Value> fields);
  /// Whether a checksum function of the model has met a run-time error.
  bool has_had_trouble() const;

private:
  Bytes frame() const { return {bytes_.data(), size_}; }
  void write(const Value& value, std::span<const Signal>& signals);
  void fill_in_checksums();

  const sys::Message& message_;
  std::uint32_t id_;
  std::size_t size_;
  std::vector<std::uint8_t> bytes_;
  std::vector<std::pair<const sys::Field*, std::unique_ptr<FieldChecksum>>> checksums_;
};

} // namespace archec::wire
