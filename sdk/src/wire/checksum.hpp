// The checksums that a model can name.
#pragma once

#include "wire/signal.hpp"

#include <string>

namespace archec::wire {

enum class Algorithm : std::uint8_t { Xor8, Sum8, Crc8J1850, Crc8Autosar, Crc16Ccitt, Crc32 };

/// As a model writes them, in the order of the enum: "xor8", "sum8", "crc8-j1850", ...
std::span<const std::string> algorithm_names();
std::uint8_t bits_of(Algorithm algorithm);

/// AUTOSAR's data id: `value`, and whether it is one of a list with an entry for each value of the counter.
struct DataId {
  std::uint16_t value = 0;
  bool from_list = false;
};

/// What the field at `own` must hold: the checksum of the frame's other bytes, in order, and of the data id.
std::uint32_t checksum(Algorithm algorithm, Bytes frame, const Signal& own, std::optional<DataId> data_id);

} // namespace archec::wire
