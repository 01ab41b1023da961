// `monitor period, counter while ignition`: the built-in checks count only while their conditions hold.
#pragma once

#include "judge/evidence.hpp"
#include "monitor/circuit.hpp"
#include "monitor/engine.hpp"

namespace archec::judge {

/// All the conditions on one kind of check. With none, it is always open.
class Gate final : public monitor::Watcher {
public:
  Gate(monitor::Engine& engine, sys::LogCheck kind);

  bool is_open() const { return open_; }
  /// `turn` is called with the time, each time that the gate opens or closes.
  void on_turn(std::function<void(Nanoseconds)> turn) { listeners_.push_back(std::move(turn)); }

  /// Why the logs cannot tell when it was open; empty if they can.
  std::string why_unknown(const Evidence& evidence) const;
  /// Why nothing was checked; empty if it was ever open.
  std::string why_shut() const;
  /// For how long nothing was checked because a condition was unknown.
  Nanoseconds unknown_time() const { return unknown_time_; }

private:
  monitor::Wake observe(monitor::Moment moment) override;
  void finish(Nanoseconds end) override;

  monitor::Engine& engine_;
  sys::Property conditions_; ///< Their conjunction is its claim.
  monitor::Circuit circuit_;
  monitor::Circuit::Output output_ = 0;
  bool open_ = true;
  bool was_ever_open_ = true;
  Nanoseconds unknown_since_ = monitor::never;
  Nanoseconds unknown_time_ = 0;
  std::vector<std::function<void(Nanoseconds)>> listeners_;
};

} // namespace archec::judge
