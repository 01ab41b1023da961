// A claim that does not look ahead, and so is judged on the spot.
#include "monitor/extremes.hpp"
#include "monitor/monitor.hpp"
#include "system/logic.hpp"

namespace archec::monitor {
namespace {

class Invariant final : public Monitor {
public:
  Invariant(Engine& engine, const sys::Property& property)
      : Monitor(engine, property), claim_(circuit_.add(property.claim)),
        counts_each_(trigger_is_event() || fails_only_at_events(engine.system(), property.claim)),
        extremes_(engine, property.claim, !trigger_is_event(), circuit_.interests()) {
    if (!counts_each_) circuit_.watch_between_events(property.claim);
    circuit_.watch_for_unknown(claim_);
  }

  Wake observe(Moment moment) override {
    const Circuit::Pass pass = observe_circuit(moment);
    note_errors(moment.time, triggered());
    const Truth claim = triggered() ? circuit_[claim_] : Truth::True;
    if (claim == Truth::False && breaks_anew(moment)) violate(1, moment.time, moment.time);
    if (claim == Truth::False ? counts_each_ : was_broken_) outcome_.intervals.close(moment.time);
    extremes_.observe(moment.time, triggered(), was_triggered() && !trigger_is_event());
    if (claim == Truth::Unknown && !outcome_.unknown_from && (pass.clouded || property_.needs_every_answer))
      outcome_.unknown_from = moment.time;
    outcome_.held = outcome_.held || (triggered() && claim == Truth::True);
    was_broken_ = claim == Truth::False;
    return pass.wake();
  }

private:
  bool breaks_anew(Moment moment) const {
    if (!was_broken_ || is_new_trigger()) return true;
    return counts_each_ && !trigger_is_event() && (!moment.repeats || circuit_.shows_anew(claim_));
  }

  void close_open_claims(Nanoseconds end) override {
    extremes_.observe(end, false, triggered() && !trigger_is_event());
    outcome_.worst = extremes_.worst();
  }

  Circuit::Output claim_;
  bool counts_each_; ///< Otherwise an unbroken stretch counts once.
  Extremes extremes_;
  bool was_broken_ = false;
};

} // namespace

std::unique_ptr<Monitor> make_invariant_monitor(Engine& engine, const sys::Property& property) {
  return std::make_unique<Invariant>(engine, property);
}

} // namespace archec::monitor
