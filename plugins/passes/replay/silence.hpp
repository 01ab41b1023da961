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
    /// A sender may take its time to start. If it never does, the silence counts from the start of the logs.
    bool from_first = false;
  };

  Silence(Subject subject, Gate& gate, Rule rule);

  const std::vector<sys::MessageId>& messages() const { return rule_.messages; }
  void hear(Nanoseconds now);
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;

private:
  std::string why_not_checkable(const Evidence& evidence) const override;
  std::string nothing_examined() const override;
  void end_silence(Nanoseconds now, std::string_view how);

  Rule rule_;
  Nanoseconds since_ = 0;
  bool heard_ = false;
};

} // namespace archec::replay
