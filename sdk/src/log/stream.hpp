// Several logs as one stream of events, in bounded memory.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "extension/catalogue.hpp"
#include "extension/options.hpp"
#include "log/event.hpp"

namespace archec::log {

class Stream {
public:
  /// Whether a log with no timestamps is refused, or given in its own order with `no_time`.
  enum class Times : std::uint8_t { Needed, Optional };

  /// Opens each log with the decoder that recognises it. Throws Unusable if one cannot be read or recognised.
  Stream(std::span<const Setting> logs, Times times, Catalogue& plugins, Sources& sources, Diagnostics& diagnostics);
  ~Stream();

  /// The next event by time, ties in the order of the logs; null at the end. Time never goes back.
  const Event* next();
  /// Where the last event stands in its log.
  Location where() const;
  /// Which of the logs it is from, counted from 0.
  std::size_t log_number() const;

  /// Channels of one name have one number, whichever log they are in. The number 1 and the text "1" are two names.
  const ChannelName& channel(std::uint32_t number) const;
  /// How many records could not be read or used so far. The first few are errors in `diagnostics`.
  std::uint64_t lost() const;

private:
  class Merger;
  std::unique_ptr<Merger> merger_;
};

} // namespace archec::log
