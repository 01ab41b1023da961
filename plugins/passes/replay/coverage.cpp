#include "coverage.hpp"

#include <fmt/core.h>

namespace archec::replay {
namespace {

std::string how_to_match(const sys::System& system) {
  if (system.routes.empty()) return "for a CAN log, import a DBC file or give the messages routes";
  const bool has_channels =
      std::ranges::any_of(system.buses, [](const sys::Bus& bus) { return !bus.channels.empty(); });
  return fmt::format("compare the ids{} that `archec decode` shows with the model's routes",
                     has_channels ? " and channels" : "");
}

} // namespace

void Coverage::note(const log::Stream& stream, Nanoseconds time, bool matched) {
  const std::size_t number = stream.log_number();
  if (by_number_.size() <= number) by_number_.resize(number + 1);
  if (by_number_[number] == 0) {
    logs_.push_back({stream.where(), time});
    by_number_[number] = logs_.size();
  }
  Log& log = logs_[by_number_[number] - 1];
  log.last = time;
  log.matched = log.matched || matched;
}

void Coverage::report(const sys::System& system, Diagnostics& diagnostics) const {
  if (std::ranges::none_of(logs_, &Log::matched)) {
    diagnostics
        .error("no-match", logs_.empty() ? Location() : logs_.front().start, "nothing in the logs matches the model")
        .suggest(how_to_match(system));
    return;
  }
  const Log* furthest = logs_.data();
  for (const Log& log : logs_) {
    if (!log.matched)
      diagnostics.warning("no-match", log.start, "nothing in this log matches the model").suggest(how_to_match(system));
    // Pieces of one recording follow each other closely.
    const Nanoseconds gap = log.first - furthest->last;
    if (gap > std::max({one_second, log.last - log.first, furthest->last - furthest->first}))
      diagnostics
          .warning("logs-apart", log.start,
                   fmt::format("this log starts {} after {} ends", format_duration(gap), furthest->start.file()))
          .suggest("logs given together are one run, and must share a clock");
    if (log.last > furthest->last) furthest = &log;
  }
}

} // namespace archec::replay
