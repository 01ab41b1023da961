// The steps of the present instant that had events, since a case's line may ask about an event that the one before set
// off.
#pragma once

#include "judge/kept_value.hpp"
#include "system/formula.hpp"

#include <utility>

namespace archec::test {

class RecentSteps {
public:
  struct Step {
    judge::KeptValue storage;
    std::span<const Value> observed;
    std::vector<const sys::Formula*> answered;

    bool has_answered(const sys::Formula& condition) const {
      return std::ranges::any_of(answered, [&](const sys::Formula* other) { return same(*other, condition); });
    }
  };

  void add(Nanoseconds now, std::span<const Value> observed) {
    // Only a livelock has so many, and it must not eat the memory.
    constexpr std::size_t most = 100'000;
    if (std::exchange(instant_, now) != now) count_ = 0;
    if (count_ == most) --count_;
    if (count_ == steps_.size()) steps_.push_back(std::make_unique<Step>());
    Step& step = *steps_[count_++];
    step.observed = step.storage.keep(Value::list(observed)).as_list();
    step.answered.clear();
  }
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
