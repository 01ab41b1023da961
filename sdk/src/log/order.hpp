// Puts one log's events in the order of their times, looking back only so far.
#pragma once

#include "log/event.hpp"

#include <algorithm>
#include <utility>

namespace archec::log {

/// An event waits here until no older one can come. What is too old depends only on the events before it, and so never
/// on where the chunks end.
class Order {
public:
  /// An event may be this much older than the newest before it,
  static constexpr Nanoseconds window = 3 * one_second;
  /// as long as it overtakes only events among the last so many. Twice as many may be waiting.
  static constexpr std::uint32_t span = 16'384;

  /// The oldest time that an event may still have.
  Nanoseconds floor() const { return std::max(settled_, std::max(newest_, no_time + window) - window); }
  Nanoseconds newest() const { return newest_; }

  /// False if it is older than `floor`. It must stay where it is until it has been taken.
  bool add(const Event& event) {
    if (event.time >= newest_) [[likely]] {
      newest_ = event.time;
      waiting_.push_back(&event);
    } else if (event.time >= floor()) {
      late_.push_back({event.time, late_.size(), &event});
    } else {
      return false;
    }
    if (++added_ % span == 0) settled_ = std::max(settled_, std::exchange(newest_a_span_ago_, newest_));
    return true;
  }

  /// Waits no longer for events that are older than `time`.
  void settle(Nanoseconds time) { settled_ = std::max(settled_, time); }
  /// Makes the events up to `floor` ready.
  void release();

  std::span<const Event* const> ready() const { return std::span(waiting_).first(ready_).subspan(taken_); }
  void take(std::size_t count) { taken_ += count; }

private:
  struct Late {
    Nanoseconds time;
    std::size_t rank;
    const Event* event;
  };

  void merge_late();

  std::vector<const Event*> waiting_; ///< Before `taken_`, they may be gone.
  std::vector<Late> late_;
  std::size_t taken_ = 0;
  std::size_t ready_ = 0;
  std::uint32_t added_ = 0;
  Nanoseconds newest_ = no_time;
  Nanoseconds newest_a_span_ago_ = no_time;
  Nanoseconds settled_ = no_time;
};

} // namespace archec::log
