#include "base/digest.hpp"

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace archec {

std::string digest_of(std::string_view text) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc; // CRC-64/XZ
  for (const char c : text)
    if (c != '\r') crc(c);
  return fmt::format("{:016x}", crc.checksum());
}

} // namespace archec
