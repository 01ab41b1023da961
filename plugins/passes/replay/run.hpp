// One pass over the logs: each event that the model knows is one step of the run.
#pragma once

#include "checks.hpp"
#include "part_feed.hpp"

#include <unordered_map>

namespace archec::replay {

class Run {
public:
  Run(const sys::System& system, log::Stream& stream, Selection& selection, Diagnostics& diagnostics);

  void read_all();
  std::vector<Result> results();

  std::uint64_t events() const { return events_; }
  /// Those that are a message, a state or a variable of the model.
  std::uint64_t matched() const { return matched_; }

private:
  std::vector<MessageFeed> make_message_feeds();
  /// Whether the event was a step.
  bool take(const log::Event& event, Nanoseconds now);
  bool take_frame(const log::Event& frame, Nanoseconds now);
  bool take_message(const log::Event& event, Nanoseconds now);
  bool take_part(const log::Event& event, Nanoseconds now);
  Result result_of(Check& check);

  const sys::System& system_;
  log::Stream& stream_;
  log::Router router_;
  Traffic traffic_;
  monitor::Engine engine_;
  Evidence evidence_;
  Problems problems_;
  std::vector<MessageFeed> messages_;
  std::vector<PartFeed> parts_;
  Checks checks_;
  std::vector<Source> route_numbers_; ///< Each route's, among those of its message.
  std::vector<std::pair<MessageFeed*, Source>> accepting_;

  Nanoseconds start_ = 0; ///< By the logs' clock.
  Nanoseconds end_ = 0;   ///< From the start.
  std::uint64_t events_ = 0;
  std::uint64_t matched_ = 0;
};

} // namespace archec::replay
