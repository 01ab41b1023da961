// A monitor judges one property while the run goes by.
#pragma once

#include "monitor/blind_spots.hpp"
#include "monitor/circuit.hpp"
#include "monitor/intervals.hpp"

#include <memory>

namespace archec::monitor {

struct Violation {
  Nanoseconds at = 0;
  Nanoseconds triggered_at = 0;
  std::string values; ///< What the property read at that moment: "ID_140.RPM = 6012rpm".
};

struct Outcome {
  std::uint64_t triggers = 0;
  std::uint64_t violations = 0;
  std::optional<Violation> first;
  Intervals intervals;
  std::optional<Worst> worst;

  bool held = false;                       ///< The claim was seen to hold at least once.
  std::optional<Nanoseconds> awaited_from; ///< The first trigger that the end of the run left open.
  std::optional<Nanoseconds> unknown_from; ///< The first trigger whose answer was unknown, where that matters.
  std::optional<Nanoseconds> excused_from; ///< The first claim that held only because its scope never closed.
  BlindSpots blind_spots;
  bool sampled_clock = false; ///< Some arithmetic on `age` or `time` was not followed between observations.

  eval::RunError error = eval::RunError::None; ///< The first that evaluation met.
  Nanoseconds error_at = 0;
  std::string gave_up; ///< Why it stopped watching, if it reached a limit.
};

class Monitor : public Watcher {
public:
  const sys::Property& property() const { return property_; }
  const Outcome& outcome() const { return outcome_; }
  void finish(Nanoseconds end) final;
  /// Once, to add it to the engine.
  Interests take_interests();

  /// If set, it is told of each violation as it is found.
  std::function<void(const Violation&)> on_violation;

protected:
  Monitor(Engine& engine, const sys::Property& property);

  /// The run has ended: what is still open goes into the outcome.
  virtual void close_open_claims(Nanoseconds end) = 0;

  /// Observes the circuit, and counts a trigger: each event, or each unbroken stretch of a condition.
  Circuit::Pass observe_circuit(Moment moment);
  bool triggered() const { return triggered_; }
  bool was_triggered() const { return was_triggered_; }
  bool is_new_trigger() const { return is_new_trigger_; }
  bool trigger_is_event() const { return trigger_is_event_; }

  /// A run-time error counts only where the claim is being judged, or in the trigger itself.
  void note_errors(Nanoseconds time, bool claim_matters) {
    if (engine_.evaluator().has_error()) [[unlikely]]
      note_error(time, claim_matters);
  }
  /// A response came `now`, or had not by the end.
  void note_latency(Nanoseconds triggered_at, Nanoseconds now) {
    if (now - triggered_at > longest_wait_.first) longest_wait_ = {now - triggered_at, now};
  }
  void forget_latency() { longest_wait_.first = -1; }
  /// Their intervals stay open.
  void violate(std::int64_t count, Nanoseconds at, Nanoseconds triggered_at, std::span<const Value> captured = {});

  Engine& engine_;
  const sys::Property& property_;
  Circuit circuit_;
  Outcome outcome_;

private:
  void note_error(Nanoseconds time, bool claim_matters);

  std::pair<Nanoseconds, Nanoseconds> longest_wait_{-1, 0}; ///< With its end.
  Circuit::Output trigger_ = 0;
  Circuit::Output first_of_claim_ = 0;
  bool trigger_is_event_ = false;
  bool started_ = false;
  bool triggered_ = false;
  bool was_triggered_ = false;
  bool is_new_trigger_ = false;
};

/// Why no monitor can judge the property; empty if one can.
std::string why_not_monitorable(const sys::Property& property);

enum class Method : std::uint8_t { Invariant, Window, General };
/// The cheapest that can judge the property.
Method method_for(const sys::System& system, const sys::Property& property);

/// A monitor of that method, added to the engine.
std::unique_ptr<Monitor> watch(Engine& engine, const sys::Property& property);

// What `watch` chooses from, a file each.
bool is_window(const sys::System& system, const sys::Property& property);
std::unique_ptr<Monitor> make_invariant_monitor(Engine& engine, const sys::Property& property);
std::unique_ptr<Monitor> make_window_monitor(Engine& engine, const sys::Property& property);
std::unique_ptr<Monitor> make_general_monitor(Engine& engine, const sys::Property& property);

} // namespace archec::monitor
