// One pass over the logs of one drive: each event that the model knows is one step of the run.
#pragma once

#include "deliveries.hpp"
#include "live.hpp"
#include "log_evidence.hpp"
#include "part_feed.hpp"
#include "shared_traffic.hpp"
#include "traced_run.hpp"

#include "log/progress.hpp"
#include "log/strays.hpp"

namespace archec::replay {

class Run {
public:
  /// Either pointer may be null.
  struct Audience {
    log::Progress* progress = nullptr;
    Announcer* announcer = nullptr;
    Nanoseconds until = monitor::never; ///< It stops at the first event after that.
  };

  /// Throws Unusable if the selection asks for a check that the model does not have.
  Run(const sys::System& system, log::Stream& stream, judge::Selection& selection, Diagnostics& diagnostics,
      Witness* witness = nullptr);

  /// Throws Unusable if a log cannot be read.
  void read_all(bool reads_on_own_thread, Audience audience);
  /// Once, after that: what the logs held and lacked, and the verdicts.
  std::vector<Result> conclude(Counts& stats);
  /// After that, for the result of that number, which failed first at that time.
  judge::Exhibit exhibit(std::size_t result, Nanoseconds first) const { return checks()[result]->exhibit(first); }
  /// Further results, which only the trace of a run that went wrong has.
  std::span<const Result> mishaps() const { return trace_ ? trace_->mishaps() : std::span<const Result>(); }

  bool has_checks() const { return !checks_.all().empty(); }
  /// Once the logs have ended.
  std::uint64_t records_lost() const { return stream_.lost() + problems_.errors(); }
  /// From the start.
  Nanoseconds end() const { return end_; }

private:
  Feeding feeding() { return {{engine_, evidence_}, system_, problems_}; }
  std::vector<MessageFeed> make_message_feeds();
  const std::vector<std::unique_ptr<judge::Check>>& checks() const {
    return (trace_ ? trace_->checks() : checks_).all();
  }
  const judge::Evidence& evidence() const { return trace_ ? trace_->evidence() : evidence_; }
  bool matches_nothing() const { return trace_ ? trace_->matches_nothing() : std::ranges::max(matched_) == 0; }
  void read_logs(const log::Event& first);
  void read_trace(const log::Event& heading);
  void announce_to(Announcer& announcer);
  void pause();
  /// Whether the event was a step.
  bool take(const log::Event& event, Nanoseconds now);
  bool take_first(const log::Event& event);
  bool take_frame(const log::Event& frame, Nanoseconds now);
  bool take_message(const log::Event& event, Nanoseconds now);
  bool take_part(const log::Event& event, Nanoseconds now);
  void step(std::span<const Delivery> deliveries, const log::Event& event, Nanoseconds now);
  bool step_accepted(const log::Event& event, Nanoseconds now);
  void warn_of_unmatched_logs();
  Result result_of(judge::Check& check, std::uint64_t lost, const std::vector<std::string>& cut_off);

  const sys::System& system_;
  log::Stream& stream_;
  judge::Selection& selection_;
  Diagnostics& diagnostics_;
  Witness* witness_;
  log::Router router_;
  judge::Traffic traffic_;
  monitor::Engine engine_;
  LogEvidence evidence_;
  Problems problems_;
  judge::Checks checks_;
  std::vector<MessageFeed> messages_;
  PartFeeds parts_;
  Deliveries deliveries_;
  std::vector<Delivery> accepted_;
  log::Strays strays_;
  SharedTraffic shared_traffic_;
  Audience audience_;
  std::unique_ptr<TracedRun> trace_; ///< If the log is a trace. It is judged there, and not by the checks above.

  Nanoseconds start_ = 0; ///< By the logs' clock.
  Nanoseconds end_ = 0;
  std::uint64_t events_ = 0;
  std::vector<std::uint64_t> matched_; ///< By log: the events that are a message, a state or a variable of the model.
  double bytes_shown_ = 0;
};

} // namespace archec::replay
