#include "monitor/blind_spots.hpp"

namespace archec::monitor {

void BlindSpots::note(const Circuit& circuit, Nanoseconds now, Question question) {
  reach(now);
  bool at_event = false;
  bool sees_claim = question.triggered;
  for (const auto [output, at_messages] : circuit.watched()) {
    const bool in_claim = output >= question.first_of_claim;
    if (circuit[output] != Truth::Unknown || (in_claim && !question.triggered)) continue;
    if (at_messages || (in_claim && question.by_event))
      at_event = true;
    else
      since_ = now;
    if (!in_claim) continue;
    sees_claim = false;
    (at_messages ? hid_message_ : hid_claim_) = true;
  }
  events_ += at_event ? 1 : 0;
  saw_claim_ = saw_claim_ || sees_claim;
  saw_message_ = saw_message_ || (sees_claim && circuit.hears_message());
}

} // namespace archec::monitor
