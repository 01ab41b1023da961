#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

namespace archec::verify {

using Clock = std::chrono::steady_clock;

enum class Limit : std::uint8_t { Time, Memory, States, Steps };

struct Limits {
  Clock::time_point deadline = Clock::time_point::max();
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  std::size_t states = std::numeric_limits<std::size_t>::max();
  std::uint64_t steps = std::numeric_limits<std::uint64_t>::max(); ///< No longer run is of interest.
};

} // namespace archec::verify
