// Whether each log has anything to do with the model, and with the other logs.
#pragma once

#include "log/stream.hpp"
#include "system/system.hpp"

namespace archec::replay {

class Coverage {
public:
  /// For the stream's latest event.
  void note(const log::Stream& stream, Nanoseconds time, bool matched);
  void report(const sys::System& system, Diagnostics& diagnostics) const;

private:
  struct Log {
    Location start;
    Nanoseconds first = 0;
    Nanoseconds last = 0;
    bool matched = false;
  };

  std::vector<Log> logs_;              ///< In the order in which they start.
  std::vector<std::size_t> by_number_; ///< One more than a log's place in `logs_`, or 0 before it starts.
};

} // namespace archec::replay
