// One pass over the logs of one drive: each event that the model knows is one step of the run.
#pragma once

#include "deliveries.hpp"
#include "live.hpp"
#include "log_evidence.hpp"
#include "part_feed.hpp"
#include "shared_traffic.hpp"

#include "log/progress.hpp"
#include "log/strays.hpp"

namespace archec::replay {

/// Is shown the steps of a run, with times from its start.
class Witness {
public:
  virtual ~Witness() = default;
  /// A frame or a named message that is used.
  virtual void message(sys::MessageId message, const log::Event& event, Nanoseconds now) = 0;
  /// The innermost states that the part is now known to be in; none if the line could not be used.
  virtual void states(sys::PartId part, std::span<const sys::StateId> active, Nanoseconds now) = 0;
};

class Run {
public:
  /// Any may be null.
  struct Audience {
    log::Progress* progress = nullptr;
    Announcer* announcer = nullptr;
    Witness* witness = nullptr;
  };

  /// Throws Unusable if the selection asks for a check that the model does not have.
  Run(const sys::System& system, log::Stream& stream, judge::Selection& selection, Diagnostics& diagnostics);

  /// Throws Unusable if a log cannot be read.
  void read_all(bool reads_on_own_thread, Audience audience);
  /// Once, after that: what the logs held and lacked, and the verdicts.
  std::vector<Result> conclude(Counts& stats);

  bool has_checks() const { return !checks_.all().empty(); }
  /// Once the logs have ended.
  std::uint64_t records_lost() const { return stream_.lost() + problems_.errors(); }
  /// From the start.
  Nanoseconds end() const { return end_; }

private:
  Feeding feeding() { return {{engine_, evidence_}, system_, problems_}; }
  std::vector<MessageFeed> make_message_feeds();
  void announce_to(Announcer& announcer);
  void pause();
  /// Whether the event was a step.
  bool take(const log::Event& event, Nanoseconds now);
  bool take_frame(const log::Event& frame, Nanoseconds now);
  bool take_message(const log::Event& event, Nanoseconds now);
  bool take_part(const log::Event& event, Nanoseconds now);
  void step(std::span<const Delivery> deliveries, const log::Event& event, Nanoseconds now);
  bool step_accepted(const log::Event& event, Nanoseconds now);
  void warn_of_unmatched_logs();
  Result result_of(judge::Check& check, std::uint64_t lost, const std::vector<std::string>& cut_off);

  const sys::System& system_;
  log::Stream& stream_;
  Diagnostics& diagnostics_;
  log::Router router_;
  judge::Traffic traffic_;
  monitor::Engine engine_;
  LogEvidence evidence_;
  Problems problems_;
  judge::Checks checks_;
  std::vector<MessageFeed> messages_;
  std::vector<PartFeed> parts_;
  Deliveries deliveries_;
  std::vector<Delivery> accepted_;
  log::Strays strays_;
  SharedTraffic shared_traffic_;
  Audience audience_;

  Nanoseconds start_ = 0; ///< By the logs' clock.
  Nanoseconds end_ = 0;
  std::uint64_t events_ = 0;
  std::vector<std::uint64_t> matched_; ///< By log: the events that are a message, a state or a variable of the model.
  double bytes_shown_ = 0;
};

} // namespace archec::replay
