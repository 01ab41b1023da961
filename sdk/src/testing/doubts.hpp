// Where an expectation checks less than it seems to, which is known as the case comes to its line.
#pragma once

#include "testing/conditions.hpp"
#include "testing/mixups.hpp"

namespace archec::test {

/// Its condition, for a message.
std::string quoted(const sys::Expectation& expectation);

class Doubts {
public:
  Doubts(simulation::Simulation& run, Conditions& conditions) : run_(run), conditions_(conditions) {}

  // `began` is when its `step` did.
  void before_watching(const sys::Expectation& expectation, Nanoseconds began, bool has_just_acted);
  void before_asking(const sys::Expectation& expectation, Nanoseconds began);
  void before_awaiting(const sys::Expectation& expectation);
  void once_it_held(const sys::Expectation& expectation, const std::optional<Mixup>& mixup);

  const std::vector<Note>& all() const { return notes_; }

private:
  void add(const sys::Expectation& expectation, const std::string& doubt) {
    notes_.emplace_back(expectation.where, doubt);
  }

  simulation::Simulation& run_;
  Conditions& conditions_;
  std::vector<Note> notes_;
};

} // namespace archec::test
