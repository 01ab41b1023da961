// Tells of violations while the log is still being written.
#pragma once

#include "judge/check.hpp"

#include <chrono>
#include <iosfwd>

namespace archec::replay {

class Announcer {
public:
  explicit Announcer(std::ostream& out) : out_(out) {}

  /// A check's first few violations each get a line, and after those at most one a second.
  void announce(const judge::Subject& subject, Nanoseconds at, Nanoseconds log_time, const std::string& message);

private:
  struct Told {
    std::uint64_t lines = 0;
    std::uint64_t untold = 0;
    std::chrono::steady_clock::time_point last;
  };

  std::ostream& out_;
  std::map<const judge::Subject*, Told> told_;
};

} // namespace archec::replay
