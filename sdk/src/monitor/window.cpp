// The two shapes that most requirements have: after a trigger, something must come in time, or must not come for a
// time. One observation settles all open triggers at once, so each costs the same however many are open.
#include "monitor/monitor.hpp"
#include "system/logic.hpp"

namespace archec::monitor {
namespace {

using Kind = sys::Formula::Kind;

/// The times of the triggers that are still open, oldest first.
class OpenTriggers {
public:
  std::uint64_t count() const { return count_; }
  Nanoseconds oldest() const { return times_[head_]; }
  bool oldest_is_clouded() const { return clouded_ > 0; }

  /// With no deadline, only the oldest one's time is ever needed.
  void add(Nanoseconds time, bool has_deadline) {
    if (has_deadline || count_ == 0) times_.push_back(time);
    ++count_;
  }
  /// The answer is unknown now, which is in the window of them all.
  void cloud() { clouded_ = count_; }

  void drop_oldest() {
    --count_;
    clouded_ -= clouded_ > 0 ? 1 : 0;
    if (++head_ * 2 < times_.size()) return;
    times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(head_));
    head_ = 0;
  }
  void clear() {
    times_.clear();
    head_ = count_ = clouded_ = 0;
  }

private:
  std::vector<Nanoseconds> times_;
  std::size_t head_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t clouded_ = 0;
};

class Window final : public Monitor {
public:
  Window(Engine& engine, const sys::Property& property)
      : Monitor(engine, property), answer_(circuit_.add(property.claim.operands[1])),
        awaits_(property.claim.kind == Kind::Until), length_(property.claim.bound.value_or(never)) {
    const sys::Formula& answer = property.claim.operands[1];
    const bool settled_by_event =
        awaits_ ? is_event(engine.system(), answer) : fails_only_at_events(engine.system(), answer);
    breaks_at_events_ = !awaits_ && settled_by_event;
    if (!trigger_is_event() || !settled_by_event) circuit_.watch_between_events(answer);
  }

  Wake observe(Moment moment) override {
    const Circuit::Pass pass = observe_circuit(moment);
    const Truth answer = circuit_[answer_];
    // While a condition and its answer stay as they are, the first of its observations has the earliest deadline.
    if (is_new_trigger() || (triggered() && !trigger_is_event() && answer != last_answer_))
      open_.add(moment.time, length_ != never);
    last_answer_ = answer;
    note_errors(moment.time, open_.count() > 0);
    if (answer == Truth::Unknown) open_.cloud();
    if (answer == truth_of(awaits_) && open_.count() > 0) settle_all(moment.time);
    if (is_broken_ && (answer == Truth::True || (!awaits_ && (answer == Truth::Unknown || breaks_at_events_))))
      recover(moment.time);
    while (!moment.is_step && deadline() <= moment.time) expire_oldest(moment.time);
    // A condition that goes on holding asks for its answer again, once this step's events are over.
    const bool asks_again = pass.unsettled && !trigger_is_event() && length_ > 0;
    return {std::min(pass.due, deadline()), pass.unsettled, std::min(pass.lull, asks_again ? length_ : never)};
  }

private:
  void close_open_claims(Nanoseconds end) override {
    if (unanswered_since_ != never) note_latency(unanswered_since_, end);
    if (open_.count() == 0) return;
    if (awaits_ || length_ != never)
      outcome_.awaited_from = open_.oldest();
    else if (open_.oldest_is_clouded())
      outcome_.unknown_from = open_.oldest();
    else
      outcome_.held = true;
  }

  Nanoseconds deadline() const { return open_.count() > 0 ? after(open_.oldest(), length_) : never; }

  void settle_all(Nanoseconds now) {
    if (awaits_) {
      outcome_.held = true;
      if (!open_.oldest_is_clouded()) note_latency(open_.oldest(), now);
    } else {
      violate(static_cast<std::int64_t>(open_.count()), now, open_.oldest());
      is_broken_ = true;
    }
    open_.clear();
  }

  /// A late response has come, or what was forbidden has stopped.
  void recover(Nanoseconds now) {
    is_broken_ = false;
    outcome_.intervals.close(now);
    if (unanswered_since_ != never) note_latency(std::exchange(unanswered_since_, never), now);
  }

  void expire_oldest(Nanoseconds now) {
    if (open_.oldest_is_clouded()) {
      outcome_.unknown_from = outcome_.unknown_from.value_or(open_.oldest());
    } else if (awaits_) {
      violate(1, now, open_.oldest());
      is_broken_ = true;
      unanswered_since_ = std::min(unanswered_since_, open_.oldest());
    } else {
      outcome_.held = true;
    }
    open_.drop_oldest();
  }

  Circuit::Output answer_;
  bool awaits_; ///< Otherwise the answer must go on holding.
  Nanoseconds length_;
  Truth last_answer_ = Truth::False;
  OpenTriggers open_;
  bool breaks_at_events_ = false;
  bool is_broken_ = false; ///< A violation is going on.
  Nanoseconds unanswered_since_ = never;
};

} // namespace

bool is_window(const sys::System& system, const sys::Property& property) {
  const sys::Formula& claim = property.claim;
  const bool on_event = property.trigger && is_event(system, *property.trigger);
  const bool fits = (claim.kind == Kind::Until && is_truth(claim.operands[0], true)) ||
                    (claim.kind == Kind::Release && is_truth(claim.operands[0], false) && on_event);
  return fits && !has_future(claim.operands[1]);
}

std::unique_ptr<Monitor> make_window_monitor(Engine& engine, const sys::Property& property) {
  return std::make_unique<Window>(engine, property);
}

} // namespace archec::monitor
