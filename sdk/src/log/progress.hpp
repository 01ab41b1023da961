// How far a long run has come, on one line of the terminal.
#pragma once

#include "log/recording.hpp"

#include <chrono>
#include <mutex>

namespace archec::log {

/// Shows nothing unless standard error is a terminal, and the run takes more than a second. Any thread may use it.
class Progress {
public:
  /// `drives` is 0 if the recordings are all one.
  Progress(std::span<const Recording> recordings, std::size_t drives = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Wipes its line.
  ~Progress();

  void add_bytes(double bytes);
  void end_drive();

private:
  using Clock = std::chrono::steady_clock;

  bool shows_;
  double total_ = 0;
  std::size_t drives_;
  Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  double done_ = 0;
  std::size_t drives_done_ = 0;
  Clock::time_point next_at_ = start_ + std::chrono::seconds(1);
  bool shown_ = false;
};

} // namespace archec::log
