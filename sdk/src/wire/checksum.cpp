#include "wire/checksum.hpp"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>

namespace archec::wire {
namespace {

using Crc8J1850 = boost::crc_optimal<8, 0x1D, 0xFF, 0xFF, false, false>;
/// AUTOSAR's E2E profile 1 has J1850's polynomial, but starts from zero and does not invert the result.
using Crc8Profile1 = boost::crc_optimal<8, 0x1D, 0, 0, false, false>;
using Crc8Autosar = boost::crc_optimal<8, 0x2F, 0xFF, 0xFF, false, false>;
using Crc16Ccitt = boost::crc_optimal<16, 0x1021, 0xFFFF, 0, false, false>;

template <class Operation>
class ByteFold {
public:
  void process_byte(std::uint8_t byte) { total_ = static_cast<std::uint8_t>(Operation()(total_, byte)); }
  void process_bytes(const std::uint8_t* bytes, std::size_t count) {
    for (const std::uint8_t byte : std::span(bytes, count)) process_byte(byte);
  }
  std::uint8_t checksum() const { return total_; }

private:
  std::uint8_t total_ = 0;
};

/// The bits of byte `index` that the signal takes.
unsigned mask_in_byte(const Signal& signal, std::size_t index) {
  const std::int64_t first =
      std::int64_t{signal.big_endian ? signal.start ^ 7U : signal.start} - static_cast<std::int64_t>(index * 8);
  const auto from = std::clamp<std::int64_t>(first, 0, 8);
  const auto to = std::clamp<std::int64_t>(first + signal.bits, 0, 8);
  return signal.big_endian ? (0xFFU >> from) & ~(0xFFU >> to) : ((1U << to) - 1) & ~((1U << from) - 1);
}

} // namespace

std::span<const std::string> algorithm_names() {
  static const std::array<std::string, 6> names = {"xor8",         "sum8",        "crc8-j1850",
                                                   "crc8-autosar", "crc16-ccitt", "crc32"};
  return names;
}

std::uint8_t bits_of(Algorithm algorithm) {
  if (algorithm == Algorithm::Crc32) return 32;
  return algorithm == Algorithm::Crc16Ccitt ? 16 : 8;
}

Checksummer::Checksummer(Algorithm algorithm, const Signal& own)
    : algorithm_(algorithm), first_(own.start / 8), last_(bytes_needed(own) - 1),
      rest_of_first_(static_cast<std::uint8_t>(~mask_in_byte(own, first_))),
      rest_of_last_(static_cast<std::uint8_t>(~mask_in_byte(own, last_))) {}

template <class Sum>
std::uint32_t Checksummer::compute(Bytes frame, std::optional<DataId> id, IdPlace single_id) const {
  Sum sum;
  const auto add_id = [&](IdPlace place) {
    if (!id || place != (id->from_list ? IdPlace::Last : single_id)) return;
    sum.process_byte(static_cast<std::uint8_t>(id->value));
    if (!id->from_list || id->value > 0xFF) sum.process_byte(static_cast<std::uint8_t>(id->value >> 8U));
  };
  const auto add_shared = [&](std::size_t index, std::uint8_t rest) {
    if (rest != 0 && index < frame.size) sum.process_byte(frame.data[index] & rest);
  };
  add_id(IdPlace::First);
  sum.process_bytes(frame.data, std::min(first_, frame.size));
  add_shared(first_, rest_of_first_);
  if (last_ != first_) add_shared(last_, rest_of_last_);
  if (last_ + 1 < frame.size) sum.process_bytes(frame.data + last_ + 1, frame.size - last_ - 1);
  add_id(IdPlace::Last);
  return static_cast<std::uint32_t>(sum.checksum());
}

std::uint32_t Checksummer::operator()(Bytes frame, std::optional<DataId> data_id) const {
  switch (algorithm_) {
  case Algorithm::Xor8: return compute<ByteFold<std::bit_xor<>>>(frame, data_id, IdPlace::First);
  case Algorithm::Sum8: return compute<ByteFold<std::plus<>>>(frame, data_id, IdPlace::First);
  case Algorithm::Crc8J1850:
    if (data_id && !data_id->from_list) return compute<Crc8Profile1>(frame, data_id, IdPlace::First);
    return compute<Crc8J1850>(frame, data_id, IdPlace::First);
  case Algorithm::Crc8Autosar: return compute<Crc8Autosar>(frame, data_id, IdPlace::First);
  case Algorithm::Crc16Ccitt: return compute<Crc16Ccitt>(frame, data_id, IdPlace::Last);
  case Algorithm::Crc32: break;
  }
  return compute<boost::crc_32_type>(frame, data_id, IdPlace::Last);
}

} // namespace archec::wire
