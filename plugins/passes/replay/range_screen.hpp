// Nearly all values are inside their ranges. This finds the few that may not be, for all signals of a word at once.
#pragma once

#include "judge/field_checks.hpp"

namespace archec::replay {

/// For the range checks of one message.
class RangeScreen {
public:
  /// False if the check must see every value itself.
  bool add(judge::RangeCheck& check);

  /// For a frame that is as long as its message. Only the checks that have something to note see it.
  void examine(wire::Bytes frame, judge::Arrival arrival) {
    if (gate_ == nullptr) return;
    shown_ = true;
    frames_ += gate_->is_open() ? 1 : 0;
    std::uint64_t outside = 0;
    for (const Word& word : words_) outside |= word.outside(frame);
    if (outside != 0 || watchful_) [[unlikely]]
      show_to_checks(frame, arrival);
  }
  /// The checks have seen a message that did not pass through here.
  void note_bypass() { watchful_ = true; }
  /// The logs have ended: tells each check how many values it was spared.
  void finish();

private:
  /// Signals that share a word of the frame and no bit, each with its range in its own bits. Signed or not, a value is
  /// inside if `value - low`, wrapping, is at most `span`.
  struct Word {
    wire::Window window;
    std::uint64_t bits = 0;
    std::uint64_t tops = 0; ///< The highest bit of each signal.
    std::uint64_t low = 0;
    std::uint64_t span = 0;

    /// The tops of those that are outside. Each subtraction has its top set first, so none borrows from its neighbour.
    std::uint64_t outside(wire::Bytes frame) const {
      const std::uint64_t value = window.word(frame) & bits;
      const std::uint64_t above_low = ((value | tops) - (low & ~tops)) ^ ((value ^ ~low) & tops);
      const std::uint64_t borrowed = ~((span | tops) - (above_low & ~tops));
      return ((above_low & ~span) | (~(above_low ^ span) & borrowed)) & tops;
    }
  };
  struct Member {
    judge::RangeCheck* check = nullptr;
    std::size_t word = 0;
    std::uint64_t top = 0;
    std::uint64_t frames_seen = 0;
  };

  void show_to_checks(wire::Bytes frame, judge::Arrival arrival);

  std::vector<Word> words_;
  const judge::Gate* gate_ = nullptr;
  std::uint64_t frames_ = 0; ///< While the gate was open.
  bool watchful_ = false;    ///< Some check may be in a violation, and must see its end.
  bool shown_ = false;
  std::vector<Member> members_;
};

} // namespace archec::replay
