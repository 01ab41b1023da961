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
  explicit Check(Subject subject) : subject_(std::move(subject)) {}
  virtual ~Check() = default;

  const Subject& subject() const { return subject_; }
  /// Once the logs have ended, at `end`.
  virtual monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) = 0;

private:
  Subject subject_;
};

} // namespace archec::replay
