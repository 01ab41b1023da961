// Anything that gets a verdict from a replay.
#pragma once

#include "evidence.hpp"
#include "monitor/verdict.hpp"

namespace archec::replay {

struct Subject {
  std::string id;
  std::string title;
  Location where;
};

class Check {
public:
  /// Is told when a violation was, and what happened.
  using Listener = std::function<void(Nanoseconds, const std::string&)>;

  explicit Check(Subject subject) : subject_(std::move(subject)) {}
  virtual ~Check() = default;

  const Subject& subject() const { return subject_; }
  /// Once the logs have ended, at `end`.
  virtual monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) = 0;

  // For live logs:
  virtual void tell_violations(const Listener& /*listener*/) {}
  /// Tells of what is a violation by `now`, though it will be counted only once it is over.
  virtual void catch_up(Nanoseconds /*now*/) {}
  /// Whether a violation would stand, by what the logs have shown so far.
  virtual bool can_fail(const Evidence& /*evidence*/) const { return true; }

private:
  Subject subject_;
};

} // namespace archec::replay
