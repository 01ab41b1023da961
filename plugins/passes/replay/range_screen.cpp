#include "range_screen.hpp"

#include <bit>

namespace archec::replay {
namespace {

/// The part of a raw range that the signal's bits can hold.
Range within_bits(const Range& raw, const wire::Signal& signal) {
  const Range held = sys::limits_of({.kind = sys::Type::Kind::Integer,
                                     .bits = signal.bits,
                                     .is_signed = signal.encoding == wire::Signal::Encoding::Signed});
  return {raw.low > held.low ? raw.low : held.low, raw.high < held.high ? raw.high : held.high};
}

} // namespace

bool RangeScreen::add(judge::RangeCheck& check) {
  const sys::Field& field = check.field();
  const std::optional<Range> raw = check.raw_range();
  const std::optional<wire::Window> window = raw ? wire::Window::of(field.signals[0]) : std::nullopt;
  if (!window || field.when) return false;
  const Range range = within_bits(*raw, field.signals[0]);
  // An invalid value is not counted as examined, so it must not pass.
  const auto overlaps = [&](const Range& invalid) { return invalid.low <= range.high && range.low <= invalid.high; };
  if (!(range.low <= range.high) || range.low.is_real() || range.high.is_real() ||
      std::ranges::any_of(field.invalid, overlaps))
    return false;
  const std::uint64_t bits = window->in_place(~std::uint64_t{0});
  const auto has_room = [&](const Word& word) { return word.window.has_word_of(*window) && (word.bits & bits) == 0; };
  auto word = std::ranges::find_if(words_, has_room);
  if (word == words_.end()) word = words_.insert(word, {*window});
  word->bits |= bits;
  word->tops |= std::bit_floor(bits);
  word->low |= window->in_place(range.low.as_bits());
  word->span |= window->in_place(range.high.as_bits() - range.low.as_bits());
  members_.push_back({&check, static_cast<std::size_t>(word - words_.begin()), std::bit_floor(bits)});
  gate_ = &check.gate();
  return true;
}

void RangeScreen::show_to_checks(wire::Bytes frame, judge::Arrival arrival) {
  watchful_ = false;
  for (Member& member : members_) {
    if ((words_[member.word].outside(frame) & member.top) == 0 && !member.check->is_outside()) continue;
    member.check->examine(frame, arrival);
    member.frames_seen += gate_->is_open() ? 1 : 0;
    watchful_ = watchful_ || member.check->is_outside();
  }
}

void RangeScreen::finish() {
  for (const Member& member : members_)
    if (shown_ && (frames_ > member.frames_seen || frames_ == 0))
      member.check->count_inside(frames_ - member.frames_seen);
}

} // namespace archec::replay
