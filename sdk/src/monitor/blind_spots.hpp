// Unknown values break nothing, so a verdict must say how much they hid.
#pragma once

#include "monitor/circuit.hpp"

namespace archec::monitor {

class BlindSpots {
public:
  /// What one observation asks. The circuit's outputs from `first_of_claim` on belong to the claim.
  struct Question {
    Circuit::Output first_of_claim = 0;
    bool triggered = false;
    bool by_event = false;
  };

  void observe(const Circuit& circuit, Nanoseconds now, Question question) {
    // Nearly always all is known, as it was before, and there is nothing left to learn from that.
    bool has_news = since_ != never || !saw_claim_ || (!saw_message_ && circuit.hears_message());
    for (const Circuit::Watched& watched : circuit.watched()) has_news |= circuit[watched.output] == Truth::Unknown;
    if (has_news) note(circuit, now, question);
  }
  /// Counts the time up to `now`.
  void reach(Nanoseconds now) { time_ += now - std::min(now, std::exchange(since_, never)); }

  /// The events at which something that mattered was unknown.
  std::uint64_t events() const { return events_; }
  /// The same as a duration, where there is no event to count.
  Nanoseconds time() const { return time_; }
  /// Whether the claim was unknown wherever it could have been broken.
  bool hid_all() const { return (hid_claim_ && !saw_claim_) || (hid_message_ && !saw_message_); }

private:
  void note(const Circuit& circuit, Nanoseconds now, Question question);

  std::uint64_t events_ = 0;
  Nanoseconds time_ = 0;
  Nanoseconds since_ = never;
  bool hid_claim_ = false;
  bool saw_claim_ = false;
  bool hid_message_ = false; ///< As the two above, for a claim that only a message can break.
  bool saw_message_ = false;
};

} // namespace archec::monitor
