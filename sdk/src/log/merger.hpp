// Several logs as blocks of events in the order of their times. All of it runs on the reading thread.
#pragma once

#include "log/reader.hpp"

namespace archec::log {

/// Whether a log with no timestamps is refused, or given in its own order with `no_time`.
enum class Times : std::uint8_t { Needed, Optional };

/// What goes from the reading thread to the judging one at once.
struct Block {
  std::vector<std::span<const Event>> runs; ///< Events that follow each other in their batch too. None is empty.
  std::size_t events = 0;
  std::vector<const ChannelName*> new_channels; ///< Those that no block before has told of, by number.
  Batches batches;                              ///< No later block points into these.
  double bytes_read = 0;                        ///< Of all the logs, so far.
  bool is_last = false;
};

class Merger {
public:
  /// Reads the start of each log. Throws Unusable if one cannot be read or recognised.
  Merger(std::deque<Account>& accounts, const Formats& formats, const Subscriptions& subscriptions, Times times);

  /// Gives a short or an empty block rather than wait for long. Blocks must come back in the order in which they were
  /// filled, once their events are no longer used. Throws Unusable.
  void fill(Block& block);

private:
  /// A log that has more events, and the time of its next.
  struct Turn {
    Nanoseconds time = 0;
    std::uint32_t log = 0;
    auto operator<=>(const Turn&) const = default;
  };

  void start(std::uint32_t log, Times times);
  Reader& open(std::uint32_t log);
  void close(std::uint32_t log);
  void take_turn(Block& block);
  void give(Reader& reader, std::span<const Event* const> events, Block& block);
  void refuse_far_off(const Event& event);
  void recycle(Batches& batches);

  std::deque<Account>& accounts_;
  const Formats& formats_;
  const Subscriptions& subscriptions_;
  Pool pool_;
  std::vector<std::unique_ptr<Reader>> readers_; ///< Null for a log that is not open.
  std::vector<double> sizes_;
  double bytes_closed_ = 0;
  std::optional<std::uint32_t> current_;
  std::vector<Turn> others_; ///< A heap with the earliest on top.
  std::size_t channels_told_ = 0;
  std::optional<Nanoseconds> first_;
};

} // namespace archec::log
