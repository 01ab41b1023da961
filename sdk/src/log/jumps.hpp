// One wrong digit can put an event far ahead, and then all that follow would seem too old to sort.
#pragma once

#include "log/order.hpp"

#include <boost/container/static_vector.hpp>

namespace archec::log {

/// Stands before an Order, and holds back an event that jumps ahead until the next ones show whether it was right.
class Jumps {
public:
  explicit Jumps(Order& order) : order_(order) {}

  /// Whether the event must go through `take`, and not straight to the Order.
  bool concerns(const Event& event) const { return holds_any() || is_far_after(event.time, order_.newest()); }
  bool holds_any() const { return !held_.empty(); }

  /// Calls `sort(event)` for those that are to go to the Order, and `drop(event, next)` for one that stands alone.
  template <class Sort, class Drop>
  void take(const Event& event, const Sort& sort, const Drop& drop) {
    if (holds_any() && !(is_far_after(held_.front()->time, event.time) && event.time >= order_.floor())) release(sort);
    if (!concerns(event)) return sort(event);
    held_.push_back(&event);
    if (held_.size() < Held::capacity()) return;
    drop(*held_[0], *held_[1]);
    held_.erase(held_.begin());
    release(sort);
  }

  /// No further event will tell.
  template <class Sort>
  void release(const Sort& sort) {
    for (const Event* event : held_) sort(*event);
    held_.clear();
  }

private:
  /// The jump, and those after it that go on as if it had not been. One of those could itself be wrong; two are not.
  using Held = boost::container::static_vector<const Event*, 3>;

  static bool is_far_after(Nanoseconds time, Nanoseconds other) {
    return time > other && static_cast<std::uint64_t>(time) - static_cast<std::uint64_t>(other) > Order::window;
  }

  Order& order_;
  Held held_;
};

} // namespace archec::log
