// A claim that does not look ahead, and so is judged on the spot.
#include "monitor/monitor.hpp"
#include "system/logic.hpp"

namespace archec::monitor {
namespace {

class Invariant final : public Monitor {
public:
  Invariant(Engine& engine, const sys::Property& property)
      : Monitor(engine, property), claim_(circuit_.add(property.claim)),
        counts_each_(trigger_is_event() || fails_only_at_events(engine.system(), property.claim)) {
    if (!counts_each_) circuit_.watch_between_events(property.claim);
  }

  Wake observe(Moment moment) override {
    const Circuit::Pass pass = observe_circuit(moment);
    note_errors(moment.time, triggered());
    finish(moment.time);
    const Truth claim = triggered() ? circuit_[claim_] : Truth::True;
    if (claim == Truth::False && (counts_each_ || !was_broken_)) violate(1, moment.time, moment.time);
    if (claim == Truth::Unknown) note_unknown(moment.time, pass.clouded);
    outcome_.held = outcome_.held || (triggered() && claim == Truth::True);
    was_broken_ = claim == Truth::False;
    return {pass.due, pass.unsettled};
  }

  void finish(Nanoseconds end) override {
    outcome_.unjudged_time += end - std::min(end, std::exchange(unknown_since_, never));
  }

private:
  void note_unknown(Nanoseconds time, bool clouded) {
    if (!outcome_.unknown_from && (clouded || property_.needs_every_answer)) outcome_.unknown_from = time;
    if (trigger_is_event())
      ++outcome_.unjudged_triggers;
    else if (!counts_each_)
      unknown_since_ = time;
  }

  Circuit::Output claim_;
  bool counts_each_; ///< Otherwise an unbroken stretch counts once.
  bool was_broken_ = false;
  Nanoseconds unknown_since_ = never;
};

} // namespace

std::unique_ptr<Monitor> make_invariant_monitor(Engine& engine, const sys::Property& property) {
  return has_future(property.claim) ? nullptr : std::make_unique<Invariant>(engine, property);
}

} // namespace archec::monitor
