#include "log/progress.hpp"

#include "log/input.hpp"

#include <cmath>
#include <cstdlib>
#include <fmt/core.h>
#include <iostream>
#include <unistd.h>

namespace archec::log {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::string size_text(double bytes) {
  if (bytes < 1e6) return fmt::format("{:.0f} kB", bytes / 1e3);
  return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string time_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

Progress::Progress(std::span<const Recording> recordings, std::size_t drives) : shows_(can_redraw()), drives_(drives) {
  for (const Recording& recording : recordings) {
    total_ += size_of(recording);
    shows_ = shows_ && !is_live(recording.path);
  }
}

Progress::~Progress() {
  if (shown_) std::cerr << wipe_line;
}

void Progress::add_bytes(double bytes) {
  if (!shows_) return;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + bytes, total_);
  const Clock::time_point now = Clock::now();
  if (now < next_at_ || done_ <= 0) return;
  next_at_ = now + std::chrono::milliseconds(200);
  shown_ = true;
  const double left = std::chrono::duration<double>(now - start_).count() * (total_ - done_) / done_;
  const std::string drives = drives_ > 0 ? fmt::format(", {} of {} drives", drives_done_, drives_) : "";
  std::cerr << fmt::format("{}{:.0f}% of {}{}, about {} left", wipe_line, std::floor(100 * done_ / total_),
                           size_text(total_), drives, time_text(left));
}

void Progress::end_drive() {
  const std::scoped_lock lock(mutex_);
  ++drives_done_;
}

} // namespace archec::log
