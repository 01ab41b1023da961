// Anything that gets a verdict from a replay or a simulation.
#pragma once

#include "judge/evidence.hpp"
#include "monitor/verdict.hpp"

namespace archec::judge {

struct Subject {
  std::string id;
  std::string title;
  Location where;
};

/// What there is to see of a violation: a property's signals, or else some messages and perhaps a field of theirs.
struct Exhibit {
  const sys::Property* property = nullptr;
  Nanoseconds triggered_at = 0;

  std::vector<sys::MessageId> messages;
  std::optional<Nanoseconds> longest_silence;
  sys::FieldId field;
  bool is_of_range = false;
};

class Check {
public:
  /// Is told when a violation was, and what happened.
  using Listener = std::function<void(Nanoseconds, const std::string&)>;

  explicit Check(Subject subject) : subject_(std::move(subject)) {}
  virtual ~Check() = default;

  const Subject& subject() const { return subject_; }
  /// Once the run has ended, at `end`.
  virtual monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) = 0;
  /// Once it has failed, first at that time.
  virtual Exhibit exhibit(Nanoseconds /*first*/) const { return {}; }

  // For live logs:
  virtual void tell_violations(const Listener& /*listener*/) {}
  /// Tells of what is a violation by `now`, though it will be counted only once it is over.
  virtual void catch_up(Nanoseconds /*now*/) {}
  /// Whether a violation would stand, by what the logs have shown so far.
  virtual bool can_fail(const Evidence& /*evidence*/) const { return true; }

private:
  Subject subject_;
};

/// `log_start` is when the run started by the logs' clock; a simulation has no such clock.
Result to_result(const std::string& pass, const Subject& subject, monitor::Judgement judgement,
                 std::optional<Nanoseconds> log_start);

} // namespace archec::judge
