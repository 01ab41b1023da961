// Nearly all values are inside their ranges. This finds the few that may not be, in a few instructions for each.
#pragma once

#include "field_checks.hpp"

namespace archec::replay {

/// For the range checks of one message.
class RangeScreen {
public:
  /// False if the check must see every value itself.
  bool add(RangeCheck& check);

  /// For a frame that is as long as its message. Only the checks that have something to note see it.
  void examine(wire::Bytes frame, Arrival arrival) {
    if (gate_ == nullptr) return;
    shown_ = true;
    frames_ += gate_->is_open() ? 1 : 0;
    bool any_outside = watchful_;
    for (const Slot& slot : slots_) any_outside |= slot.is_outside(frame);
    if (any_outside) [[unlikely]]
      show_to_checks(frame, arrival);
  }
  /// The checks have seen a message that did not pass through here.
  void note_bypass() { watchful_ = true; }
  /// The logs have ended: tells each check how many values it was spared.
  void finish();

private:
  /// A range as it stands in the word that holds the signal. Subtracting its low end makes it start at 0, signed or
  /// not.
  struct Slot {
    wire::Window window;
    std::uint64_t mask = 0;
    std::uint64_t low = 0;
    std::uint64_t span = 0;

    bool is_outside(wire::Bytes frame) const { return ((window.word(frame) - low) & mask) > span; }
  };
  struct Member {
    RangeCheck* check = nullptr;
    std::uint64_t frames_seen = 0;
  };

  void show_to_checks(wire::Bytes frame, Arrival arrival);

  std::vector<Slot> slots_;
  const Gate* gate_ = nullptr;
  std::uint64_t frames_ = 0; ///< While the gate was open.
  bool watchful_ = false;    ///< Some check may be in a violation, and must see its end.
  bool shown_ = false;
  std::vector<Member> members_; ///< One for each slot.
};

} // namespace archec::replay
