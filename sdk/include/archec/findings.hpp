// What a run found. Passes add to it; reporters read it.
#pragma once

#include <archec/diagnostic.hpp>
#include <archec/time.hpp>

#include <map>
#include <optional>

namespace archec {

enum class Verdict : std::uint8_t { Pass, Fail, Inconclusive, NotCheckable, Skip, Error };

/// "pass", "fail", "inconclusive", "not-checkable", "skip" or "error".
std::string_view name_of(Verdict verdict);

using Counts = std::map<std::string, std::uint64_t, std::less<>>;

/// The verdict of one pass on one requirement, case or built-in check.
class Result {
public:
  Result(std::string pass, std::string id, Verdict verdict, std::string message)
      : pass_(std::move(pass)), id_(std::move(id)), verdict_(verdict), message_(std::move(message)) {}

  const std::string& pass() const { return pass_; }
  const std::string& id() const { return id_; }
  Verdict verdict() const { return verdict_; }
  const std::string& message() const { return message_; }
  /// The requirement's title; may be empty.
  const std::string& title() const { return title_; }
  /// Where the model states what was checked.
  Location where() const { return where_; }
  /// Such as "triggers" and "violations".
  const Counts& counts() const { return counts_; }
  /// When the first violation was, from the start of the run or the logs.
  std::optional<Nanoseconds> first() const { return first_; }
  /// The same moment by the log's own clock.
  std::optional<Nanoseconds> first_log_time() const { return first_log_time_; }

  Result& about(std::string title, Location where);
  Result& set_count(std::string name, std::uint64_t count);
  Result& set_first(Nanoseconds offset, std::optional<Nanoseconds> log_time = std::nullopt);

private:
  std::string pass_;
  std::string id_;
  Verdict verdict_;
  std::string message_;
  std::string title_;
  Location where_;
  Counts counts_;
  std::optional<Nanoseconds> first_;
  std::optional<Nanoseconds> first_log_time_;
};

class Findings {
public:
  std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
  std::span<const Result> results() const { return results_; }
  /// Totals of the run, such as "events".
  const Counts& stats() const { return stats_; }
  /// The passes that ran, in order. One that found nothing is here too.
  std::span<const std::string> passes() const { return passes_; }

  void add(Diagnostic diagnostic) { diagnostics_.push_back(std::move(diagnostic)); }
  void add(Result result) { results_.push_back(std::move(result)); }
  void add_to_stat(const std::string& name, std::uint64_t amount) { stats_[name] += amount; }
  void add_pass(std::string name) { passes_.push_back(std::move(name)); }

private:
  std::vector<Diagnostic> diagnostics_;
  std::vector<Result> results_;
  Counts stats_;
  std::vector<std::string> passes_;
};

} // namespace archec
