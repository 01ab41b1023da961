#include "log/overlap.hpp"

#include <fmt/core.h>

namespace archec::log {
namespace {

struct Stretch {
  Nanoseconds first = 0;
  Nanoseconds last = 0;
  const Account* opener = nullptr;
  const Account* closer = nullptr;
};

/// Times that were refused may be further apart than a duration can hold.
Nanoseconds between(Nanoseconds from, Nanoseconds to) {
  Nanoseconds time = 0;
  return __builtin_sub_overflow(to, from, &time) ? std::numeric_limits<Nanoseconds>::max() : time;
}

/// Calls `apart(all before, next)` for each stretch that starts after the ones before it have ended. Gives the whole.
template <class Apart>
Stretch join(std::vector<Stretch>& stretches, const Apart& apart) {
  std::ranges::stable_sort(stretches, {}, &Stretch::first);
  Stretch whole = stretches.front();
  for (const Stretch& next : stretches) {
    if (next.first > whole.last) apart(whole, next);
    if (next.last > whole.last) whole = {whole.first, next.last, whole.opener, next.closer};
  }
  return whole;
}

Diagnostic& warn(const Stretch& before, const Stretch& next, Diagnostics& diagnostics) {
  return diagnostics.warning("logs-apart", next.opener->where(0),
                             fmt::format("this log starts {} after {} ends, so they do not overlap in time",
                                         format_duration(between(before.last, next.first)),
                                         before.closer->log().file->path()));
}

} // namespace

bool ends_early(const Account& log, const std::deque<Account>& accounts) {
  const Nanoseconds end = log.times() ? log.times()->second : no_time;
  return std::ranges::any_of(accounts, [&](const Account& other) {
    return other.times() && (other.times()->first > end ||
                             (other.times()->second > end && between(end, other.times()->second) > one_second));
  });
}

void warn_of_logs_apart(const std::deque<Account>& accounts, Diagnostics& diagnostics) {
  std::map<std::size_t, std::vector<Stretch>> by_recording;
  for (const Account& account : accounts)
    if (const auto& times = account.times(); times && times->first != no_time)
      by_recording[account.log().recording].push_back({times->first, times->second, &account, &account});

  std::vector<Stretch> recordings;
  recordings.reserve(by_recording.size());
  for (auto& [number, pieces] : by_recording)
    recordings.push_back(join(pieces, [&](const Stretch& before, const Stretch& next) {
      if (between(before.last, next.first) > one_second)
        warn(before, next, diagnostics)
            .suggest("a folder is one drive, so is a piece of it missing? To judge the logs in it as drives of their "
                     "own, give `FOLDER/* --each`");
    }));
  if (recordings.empty()) return;
  join(recordings, [&](const Stretch& before, const Stretch& next) {
    warn(before, next, diagnostics)
        .suggest(fmt::format("logs given together are one drive. If their clocks differ, `--offset {}=-{}s` makes them "
                             "start together; for separate drives, add `--each`; for pieces of one, give their folder",
                             next.opener->log().path.text,
                             format_seconds(between(before.first, next.first - next.opener->log().offset))));
  });
}

} // namespace archec::log
