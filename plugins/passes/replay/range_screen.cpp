#include "range_screen.hpp"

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

bool RangeScreen::add(RangeCheck& check) {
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
  slots_.push_back({*window, window->in_place(~std::uint64_t{0}), window->in_place(range.low.as_bits()),
                    window->in_place(range.high.as_bits() - range.low.as_bits())});
  members_.push_back({&check});
  gate_ = &check.gate();
  return true;
}

void RangeScreen::show_to_checks(wire::Bytes frame, Arrival arrival) {
  watchful_ = false;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    Member& member = members_[i];
    if (!slots_[i].is_outside(frame) && !member.check->is_outside()) continue;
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
