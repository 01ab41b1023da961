// What monitors count in: three-valued truth, and the moments at which they look.
#pragma once

#include "base/value.hpp"

#include <archec/time.hpp>

namespace archec::monitor {

/// In this order, `and` is the least and `or` the greatest.
enum class Truth : std::uint8_t { False, Unknown, True };

constexpr Truth truth_of(bool value) { return value ? Truth::True : Truth::False; }
inline Truth truth_of(const Value& value) { return value.known() ? truth_of(value.is_true()) : Truth::Unknown; }
constexpr Truth operator!(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

/// Later than any run lasts.
inline constexpr Nanoseconds never = std::numeric_limits<Nanoseconds>::max();

/// `time + duration`, or `never` if that is too late to count.
constexpr Nanoseconds after(Nanoseconds time, Nanoseconds duration) {
  return time > never - duration ? never : time + duration;
}

/// One observation. Times count from the start of the run.
struct Moment {
  Nanoseconds time = 0;
  /// Otherwise it is a look: a timer has run out, no event holds, and no more steps come at this time.
  bool is_step = true;
  bool starts_lull = false; ///< The look that `Wake::lull` asks for.
  bool ends_run = false;    ///< A look in the last instant of the run.
  // A step in which a message passed several times is observed for each, and its events hold throughout.
  bool repeats = false; ///< This watcher has observed this step before.
  bool goes_on = false; ///< It is not the step's last observation.
};

/// When a monitor must look again, even if nothing that it reads has changed.
struct Wake {
  Nanoseconds at = never;
  bool next_step = false;
  /// Said at a step. If no other follows for this long, as when the only sender has died, the quiet is itself something
  /// to judge: there is a look, dated back to the latest observation.
  Nanoseconds lull = never;
  bool listens = false; ///< What it only overhears wakes it too.
};

} // namespace archec::monitor
