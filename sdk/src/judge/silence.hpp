// `period` and `stale-after`: a silence that is too long is one violation, dated when its time ran out.
#pragma once

#include "judge/log_check.hpp"

namespace archec::judge {

class Silence final : public LogCheck {
public:
  struct Rule {
    std::vector<sys::MessageId> messages; ///< Any of them ends a silence.
    std::string what;                     ///< For messages: "HEARTBEAT", "message at `ctrl.status`".
    Nanoseconds limit = 0;
    /// Each sender has its own silences, and may take its time to start. If none does, the whole run is a silence.
    bool of_each_sender = false;
    bool comes_from_outside = false; ///< No part sends any of the messages.
  };

  Silence(Subject subject, Gate& gate, Rule rule);

  const std::vector<sys::MessageId>& messages() const { return rule_.messages; }
  [[gnu::always_inline]] void hear(Arrival arrival) {
    if (!heard_) [[unlikely]]
      hear_first();
    Quiet& quiet = quiets_.of(rule_.of_each_sender ? arrival.source : 0, {arrival.time});
    if (!applies()) return;
    count_examined();
    end_silence(quiet, arrival.time, Ending::NextCame);
  }
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;
  Exhibit exhibit(Nanoseconds /*first*/) const override {
    return {.messages = rule_.messages, .longest_silence = rule_.limit};
  }
  void catch_up(Nanoseconds now) override;
  bool can_fail(const Evidence& evidence) const override;

private:
  struct Quiet {
    Nanoseconds since = 0;
    bool told = false;
  };
  enum class Ending : std::uint8_t { NextCame, GateClosed, LogsEnded };

  std::string why_not_checkable(const Evidence& evidence) const override;
  std::string nothing_examined() const override;
  std::optional<Worst> worst() const override;
  void hear_first();
  void end_silence(Quiet& quiet, Nanoseconds now, Ending ending) {
    if (now - quiet.since > std::min(longest_, rule_.limit)) [[unlikely]]
      note_long_silence(quiet, now, ending);
    quiet = {now};
  }
  void note_long_silence(const Quiet& quiet, Nanoseconds now, Ending ending);
  void end_silences(Nanoseconds now, Ending ending);
  std::string describe(const Quiet& quiet) const;

  Rule rule_;
  BySource<Quiet> quiets_;
  Nanoseconds longest_ = -1;
  Nanoseconds longest_until_ = 0;
  bool heard_ = false;
};

} // namespace archec::judge
