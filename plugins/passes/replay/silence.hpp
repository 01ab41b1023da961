// `period` and `stale-after`: a silence that is too long is one violation, dated when its time ran out.
#pragma once

#include "log_check.hpp"

namespace archec::replay {

class Silence final : public LogCheck {
public:
  struct Rule {
    std::vector<sys::MessageId> messages; ///< Any of them ends a silence.
    std::string what;                     ///< For messages: "HEARTBEAT", "message at `ctrl.status`".
    Nanoseconds limit = 0;
    /// Each sender has its own silences, and may take its time to start. If none does, the whole run is a silence.
    bool of_each_sender = false;
  };

  Silence(Subject subject, Gate& gate, Rule rule);

  const std::vector<sys::MessageId>& messages() const { return rule_.messages; }
  void hear(Arrival arrival);
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;

private:
  std::string why_not_checkable(const Evidence& evidence) const override;
  std::string nothing_examined() const override;
  void end_silence(Nanoseconds& since, Nanoseconds now, std::string_view how);
  void end_silences(Nanoseconds now, std::string_view how);

  Rule rule_;
  BySource<Nanoseconds> since_;
  bool heard_ = false;
};

} // namespace archec::replay
