#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace archec::monitor {

/// Which of some numbered things are to be dealt with at the coming step, each once, in the order in which they came.
class Agenda {
public:
  /// Makes room for one more number.
  void grow() {
    is_listed_.push_back(0);
    list_.resize(is_listed_.size() + 1);
    taken_.resize(list_.size());
  }
  /// With no branch, since whether it is listed already is hard to predict.
  void add(std::span<const std::uint32_t> numbers) {
    std::uint32_t* end = list_.data() + count_;
    for (const std::uint32_t number : numbers) {
      *end = number;
      end += 1U - std::exchange(is_listed_[number], 1U);
    }
    count_ = static_cast<std::size_t>(end - list_.data());
  }
  void add(std::uint32_t number) { add({&number, 1}); }
  bool empty() const { return count_ == 0; }

  /// Calls `deal` with each, and starts a new list. It may add its own number to that.
  template <class Deal>
  void work_through(const Deal& deal) {
    list_.swap(taken_);
    for (const std::uint32_t number : std::span(taken_).first(std::exchange(count_, 0))) {
      is_listed_[number] = 0;
      deal(number);
    }
  }

private:
  std::vector<std::uint32_t> is_listed_;
  std::vector<std::uint32_t> list_;
  std::vector<std::uint32_t> taken_;
  std::size_t count_ = 0;
};

} // namespace archec::monitor
