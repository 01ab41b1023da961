// A trace, told to the checks as the simulation told them its run.
#pragma once

#include "part_feed.hpp"

#include "judge/passage_feed.hpp"
#include "judge/run_evidence.hpp"
#include "trace/line.hpp"

namespace archec::replay {

/// Throws Unusable: a trace says that nothing else happened, so no other log or trace can be merged with it.
[[noreturn]] void refuse_company(Location where);

class TracedRun {
public:
  /// `witness` may be null.
  TracedRun(const sys::System& system, const judge::Traffic& traffic, judge::Selection& selection,
            const log::Stream& stream, Problems& problems, Witness* witness);

  // Each is given the stream's last event, and may throw Unusable.
  void start(const log::Event& heading);
  void take(const log::Event& event);
  /// The log has ended.
  void finish();

  monitor::Engine& engine() { return engine_; }
  const judge::Checks& checks() const { return checks_; }
  const judge::Evidence& evidence() const { return evidence_; }
  /// The run's own run-time error, overflow or livelock.
  std::span<const Result> mishaps() const { return mishaps_; }
  bool ended_early() const;
  /// From the start, so far.
  Nanoseconds end() const { return now_; }
  std::uint64_t matched() const { return matched_; }
  /// A run in which nothing happened is still one of this model.
  bool matches_nothing() const { return matched_ == 0 && has_strangers_; }

private:
  void take_line(const trace::Line& line);
  void take_remark(const trace::Line& line);
  void take_published(const log::Event& event);
  void take_at_port(const trace::Line& line);
  void take_part(const log::Event& event);
  template <class Element>
  sys::Id<Element> look_up(const sys::Table<Element>& table, std::string_view what, std::string_view name);
  sys::Passage with_fields(sys::Passage passage, std::span<const log::Token> tokens);
  void open_step();
  void close_step();

  const sys::System& system_;
  const log::Stream& stream_;
  Problems& problems_;
  Witness* witness_;
  monitor::Engine engine_;
  judge::RunEvidence evidence_;
  judge::Checks checks_;
  judge::PassageFeed passages_;
  PartFeeds parts_;

  Nanoseconds start_ = 0; ///< By the log's clock.
  Nanoseconds now_ = 0;
  bool is_in_step_ = false;
  bool has_ended_ = false;
  bool ended_mid_instant_ = false;
  std::uint64_t matched_ = 0;
  bool has_strangers_ = false;
  std::vector<Result> mishaps_;

  std::vector<Value> values_;
  std::deque<ValueStore> stores_; ///< By field.
  std::string problem_;
};

} // namespace archec::replay
