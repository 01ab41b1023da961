// What became of one log's records.
#pragma once

#include "log/batch.hpp"
#include "log/recording.hpp"

namespace archec::log {

class Account {
public:
  explicit Account(Log log) : log_(std::move(log)) {}

  const Log& log() const { return log_; }
  /// The log will be read from its start again.
  void start_again() { *this = Account(log_); }
  /// No line, in a binary log.
  Location where(std::uint64_t line) const;

  /// Whether `lose` would still put a loss into words.
  bool tells_losses() const { return told_ < problems_shown; }
  void lose(Place place, const std::string& message, std::string mend);
  void lose_untold(std::uint64_t count) { lost_ += count; }
  void cut_off(Place place, const std::string& message, std::string mend);
  /// It lies in a folder of logs, and cannot be read as one. If it was meant to be one, it is lost.
  void pass_over(const Diagnostic& reason);
  /// For each stretch of its events, in order.
  void give(Nanoseconds first, Nanoseconds last);

  /// The records that could not be read or used, other than one at which the log is cut off.
  std::uint64_t lost() const { return lost_; }
  bool is_cut_off() const { return cut_off_.has_value(); }
  /// The times of its first and its last event, if it has any.
  const std::optional<std::pair<Nanoseconds, Nanoseconds>>& times() const { return times_; }
  /// Warnings; errors if nothing of the log could be read.
  void report(Diagnostics& diagnostics) const;

  std::unique_ptr<LogState> state = std::make_unique<LogState>();

private:
  Log log_;
  std::vector<Diagnostic> warnings_;
  std::optional<Diagnostic> cut_off_;
  std::optional<std::pair<Nanoseconds, Nanoseconds>> times_;
  std::uint64_t lost_ = 0;
  std::uint64_t told_ = 0;
  bool is_passed_over_ = false;
};

} // namespace archec::log
