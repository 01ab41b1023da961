#include "live.hpp"

#include "base/unusable.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>
#include <ostream>

namespace archec::replay {

void Announcer::announce(const judge::Subject& subject, Nanoseconds at, Nanoseconds log_time,
                         const std::string& message) {
  constexpr std::uint64_t few = 10;
  Told& told = told_[&subject];
  const auto now = std::chrono::steady_clock::now();
  if (told.lines >= few && now - told.last < std::chrono::seconds(1)) {
    ++told.untold;
    return;
  }
  std::string line = fmt::format("violation  {}: {} (at +{} s, log time {}{})", subject.id, message,
                                 format_seconds(at, 6), format_seconds(log_time, 6),
                                 told.untold > 0 ? fmt::format("; {} more since its last line", told.untold) : "");
  std::ranges::replace(line, '\n', ' ');
  if (!(out_ << printable(line) << '\n' << std::flush))
    throw Unusable("unwritable-file", {}, "cannot tell of a violation, because the output is full or closed");
  told = {told.lines + 1, 0, now};
}

} // namespace archec::replay
