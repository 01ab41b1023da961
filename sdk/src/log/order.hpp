// Puts one log's events in the order of their times, looking back only so far.
#pragma once

#include "log/batch.hpp"

#include <algorithm>
#include <utility>

namespace archec::log {

/// An event waits here until no older one can come. What is too old depends only on the events before it, and so never
/// on where the chunks end.
class Order {
public:
  /// An event may be this much older than the newest before it,
  static constexpr Nanoseconds window = one_second;
  /// as long as it overtakes only events among the last so many. Twice as many may be waiting.
  static constexpr std::uint32_t span = 16'384;

  /// The oldest time that an event may still have. Events up to this time are ready.
  Nanoseconds floor() const { return std::max(settled_, std::max(newest_, no_time + window) - window); }
  Nanoseconds newest() const { return newest_; }

  /// For a record that is not older than `floor`. It must stay where it is until it has been taken.
  void add(const Record& record) {
    if (record.event.time >= newest_) {
      newest_ = record.event.time;
      waiting_.push_back(&record);
    } else {
      waiting_.insert(first_after(record.event.time), &record);
    }
    if (++added_ % span == 0) settled_ = std::exchange(newest_a_span_ago_, newest_);
  }

  /// Lets `take` give the events up to `floor`, or all of them if the log has ended.
  void release(bool ended) {
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(taken_));
    taken_ = 0;
    ready_ = ended ? waiting_.size() : static_cast<std::size_t>(first_after(floor()) - waiting_.begin());
  }

  /// Null if none is ready.
  const Record* take() { return taken_ < ready_ ? waiting_[taken_++] : nullptr; }

private:
  std::vector<const Record*>::iterator first_after(Nanoseconds time) {
    return std::upper_bound(waiting_.begin() + static_cast<std::ptrdiff_t>(taken_), waiting_.end(), time,
                            [](Nanoseconds left, const Record* right) { return left < right->event.time; });
  }

  std::vector<const Record*> waiting_; ///< Before `taken_`, they may be gone.
  std::size_t taken_ = 0;
  std::size_t ready_ = 0;
  std::uint32_t added_ = 0;
  Nanoseconds newest_ = no_time;
  Nanoseconds newest_a_span_ago_ = no_time;
  Nanoseconds settled_ = no_time;
};

} // namespace archec::log
