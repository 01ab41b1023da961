// The observations of the present instant that later ones do not show, since a case's line may ask about an event
// that the one before set off.
#pragma once

#include "judge/kept_value.hpp"
#include "testing/clauses.hpp"

#include <utility>

namespace archec::test {

class RecentSteps {
public:
  /// What a piece that looks back was.
  struct Finding {
    const sys::Formula* piece;
    Truth truth;
    bool has_edge;
  };

  struct Step {
    judge::KeptValue storage;
    std::span<const Value> observed;
    std::vector<Finding> findings;
    std::size_t number = 0; ///< Of the step in its instant.
    // Where a step is observed once for each of its sends:
    Step* earlier = nullptr;
    bool goes_on = false;
    std::vector<sys::ObservableId> news; ///< What it brings beyond `earlier`.
    std::vector<const Clause*> answered;

    const Finding* finding_of(const sys::Formula& piece) const;
    bool has_event_of(const sys::System& system, const sys::Formula& piece) const;
    /// The observation that brought the event, which then lasts through its step.
    Step& first_with(const sys::System& system, const sys::Formula& event);
  };
  using Steps = std::span<const std::unique_ptr<Step>>;

  Step& add(monitor::Moment moment, std::span<const Value> observed);
  void forget() { count_ = 0; }

  /// Oldest first.
  Steps at(Nanoseconds now) const { return {steps_.data(), now == instant_ ? count_ : 0}; }

private:
  std::vector<std::unique_ptr<Step>> steps_; ///< Those past `count_` are there for their storage.
  std::size_t count_ = 0;
  Nanoseconds instant_ = 0;
};

} // namespace archec::test
