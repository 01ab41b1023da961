// How the game counts time.
#pragma once

#include "extension/options.hpp"
#include "system/formula.hpp"

#include <span>

namespace archec::verify::conflicts {

/// The most ticks that anything is counted for.
inline constexpr int most_ticks = 1000;

struct Bounds {
  Nanoseconds tick = 0;
  int horizon = 8; ///< The ticks that an unbounded `eventually` gets.

  /// Rounded up. Throws Beyond if they are too many to count.
  int ticks_in(Nanoseconds duration) const;
  Nanoseconds time_of(std::size_t ticks) const;
  /// "ticks of 10ms, horizon 8"
  std::string text() const;
};

/// What the options ask for, with a tick of 0 if they leave it open. Throws Unusable.
Bounds bounds_asked_for(const Options& options);

/// A formula's deadline or duration, or 0.
Nanoseconds duration_of(const sys::Formula& formula);
/// Whether an `Elapsed` waits for more than its duration.
bool waits_longer(const sys::Formula& elapsed);
/// All of them that take any time.
std::vector<Nanoseconds> durations_in(const sys::Property& property);
/// Whether it waits for something with no deadline, and so depends on the horizon.
bool needs_horizon(const sys::Property& property);
/// 10ms if there are none.
Nanoseconds common_divisor(std::span<const Nanoseconds> durations);
/// For one group's durations: `usual`, unless one would span more than 16 ticks. Then it is their own common divisor,
/// or the least multiple of that in which none does.
Nanoseconds tick_for(std::span<const Nanoseconds> durations, Nanoseconds usual);

} // namespace archec::verify::conflicts
