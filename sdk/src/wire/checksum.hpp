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

class Checksummer {
public:
  /// `own` is the field that holds the checksum.
  Checksummer(Algorithm algorithm, const Signal& own);

  /// What that field must hold: the checksum of the frame's other bytes, in order, and of the data id.
  std::uint32_t operator()(Bytes frame, std::optional<DataId> data_id) const;

private:
  enum class IdPlace : std::uint8_t { First, Last };

  template <class Sum>
  std::uint32_t compute(Bytes frame, std::optional<DataId> id, IdPlace single_id) const;

  Algorithm algorithm_;
  // The field's first and last byte, and the bits of those that are not its own.
  std::size_t first_;
  std::size_t last_;
  std::uint8_t rest_of_first_;
  std::uint8_t rest_of_last_;
};

} // namespace archec::wire
