#include "log/order.hpp"

namespace archec::log {

void Order::release() {
  // Moving the rest up each time would cost more than reading does.
  if (taken_ * 2 >= waiting_.size()) {
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(taken_));
    taken_ = 0;
  }
  merge_late();
  const auto waiting = std::span(waiting_).subspan(taken_);
  const auto first_after = std::ranges::upper_bound(waiting, floor(), {}, &Event::time);
  ready_ = taken_ + static_cast<std::size_t>(first_after - waiting.begin());
}

/// From the back, so that only the events that were overtaken move. The library's merge would allocate.
void Order::merge_late() {
  std::ranges::sort(late_, {}, [](const Late& late) { return std::pair(late.time, late.rank); });
  std::size_t in_order = waiting_.size();
  waiting_.resize(in_order + late_.size());
  for (; !late_.empty(); late_.pop_back()) {
    for (; in_order > taken_ && waiting_[in_order - 1]->time > late_.back().time; --in_order)
      waiting_[in_order - 1 + late_.size()] = waiting_[in_order - 1];
    waiting_[in_order - 1 + late_.size()] = late_.back().event;
  }
}

} // namespace archec::log
