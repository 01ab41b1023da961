#include "silence.hpp"

#include <fmt/core.h>

namespace archec::replay {

Silence::Silence(Subject subject, Gate& gate, Rule rule) : LogCheck(std::move(subject), gate), rule_(std::move(rule)) {
  since_.of(0, 0);
  gate.on_turn([this](Nanoseconds now) {
    if (!applies()) end_silences(now, "it no longer had to come at");
    for (auto& [source, since] : since_) since = now;
  });
}

void Silence::hear(Arrival arrival) {
  if (rule_.of_each_sender && !heard_) {
    forget_violations();
    since_ = {};
  }
  heard_ = true;
  Nanoseconds& since = since_.of(rule_.of_each_sender ? arrival.source : 0, arrival.time);
  if (!applies()) return;
  count_examined();
  end_silence(since, arrival.time, "the next came at");
}

void Silence::end_silence(Nanoseconds& since, Nanoseconds now, std::string_view how) {
  if (now - since > rule_.limit)
    violate(since + rule_.limit, [&] {
      return fmt::format("no {}{} within {} after {}; {} {}", rule_.what,
                         since_.size() > 1 ? " from one of its buses or senders" : "", format_duration(rule_.limit),
                         format_duration(since), how, format_duration(now));
    });
  since = now;
}

void Silence::end_silences(Nanoseconds now, std::string_view how) {
  for (auto& [source, since] : since_) end_silence(since, now, how);
}

monitor::Judgement Silence::conclude(const Evidence& evidence, Nanoseconds end) {
  if (applies()) end_silences(end, "none had come by the end, at");
  return LogCheck::conclude(evidence, end);
}

std::string Silence::why_not_checkable(const Evidence& evidence) const {
  // A message that the logs miss could only have made a silence shorter.
  if (heard_ && !violated()) return {};
  for (const sys::MessageId message : rule_.messages)
    if (std::string why = evidence.why_unlogged(message); !why.empty()) return why;
  return {};
}

std::string Silence::nothing_examined() const {
  return fmt::format("no {} came, and it never had to for as long as {}", rule_.what, format_duration(rule_.limit));
}

} // namespace archec::replay
