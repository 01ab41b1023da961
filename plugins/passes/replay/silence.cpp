#include "silence.hpp"

#include <fmt/core.h>

namespace archec::replay {

Silence::Silence(Subject subject, Gate& gate, Rule rule) : LogCheck(std::move(subject), gate), rule_(std::move(rule)) {
  gate.on_turn([this](Nanoseconds now) {
    if (applies())
      since_ = now;
    else
      end_silence(now, "it no longer had to come at");
  });
}

void Silence::hear(Nanoseconds now) {
  if (rule_.from_first && !heard_) {
    forget_violations();
    since_ = now;
  }
  heard_ = true;
  if (!applies()) return;
  count_examined();
  end_silence(now, "the next came at");
}

void Silence::end_silence(Nanoseconds now, std::string_view how) {
  if (now - since_ > rule_.limit)
    violate(since_ + rule_.limit, [&] {
      return fmt::format("no {} within {} after {}; {} {}", rule_.what, format_duration(rule_.limit),
                         format_duration(since_), how, format_duration(now));
    });
  since_ = now;
}

monitor::Judgement Silence::conclude(const Evidence& evidence, Nanoseconds end) {
  if (applies()) end_silence(end, heard_ ? "none had come by the end, at" : "there is none in the logs, which end at");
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
