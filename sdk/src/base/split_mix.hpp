#pragma once

#include <cstdint>

namespace archec {

/// Random bits, by Steele, Lea and Flood's SplitMix64. The standard's engines take a twentieth of a simulated step.
class SplitMix {
public:
  explicit SplitMix(std::uint64_t seed) : state_(seed) {}

  std::uint64_t operator()() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EBU;
    return bits ^ bits >> 31U;
  }

private:
  std::uint64_t state_;
};

} // namespace archec
