// The observations of the present instant that had events, since a case's line may ask about an event that the one
// before set off.
#pragma once

#include "pieces.hpp"

#include "judge/kept_value.hpp"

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
    /// If it is a further observation of its step, what it brings. The step's other events have come only once.
    std::optional<std::vector<sys::ObservableId>> news;
    std::vector<const sys::Formula*> answered;

    const Finding* finding_of(const sys::Formula& piece) const;
    bool has_event_of(const sys::System& system, const sys::Formula& piece) const;
    /// Whether its event has not yet been the answer to such a piece.
    bool can_answer(const sys::Formula& piece) const;
  };

  Step& add(Nanoseconds now, std::span<const Value> observed);
  void forget() { count_ = 0; }

  /// Oldest first.
  std::span<const std::unique_ptr<Step>> at(Nanoseconds now) const {
    return {steps_.data(), now == instant_ ? count_ : 0};
  }

private:
  std::vector<std::unique_ptr<Step>> steps_; ///< Those past `count_` are there for their storage.
  std::size_t count_ = 0;
  Nanoseconds instant_ = 0;
};

} // namespace archec::test
