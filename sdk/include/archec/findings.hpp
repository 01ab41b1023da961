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

/// How long one violation lasted, from the start of its run or drive.
class Interval {
public:
  Interval(Nanoseconds from, Nanoseconds to, bool ongoing = false) : from_(from), to_(to), ongoing_(ongoing) {}

  Nanoseconds from() const { return from_; }
  Nanoseconds to() const { return to_; }
  /// Whether it was still going on when the logs ended, at `to`.
  bool ongoing() const { return ongoing_; }
  /// "+0.070 s to +0.090 s", or "+0.070 s to the end", or "+0.070 s" if it took no time.
  std::string text() const;

  bool operator==(const Interval&) const = default;

private:
  Nanoseconds from_;
  Nanoseconds to_;
  bool ongoing_;
};

/// The value that came nearest to breaking a check, or that broke it furthest.
class Worst {
public:
  /// Which way is worse.
  enum class Side : std::uint8_t { Higher, Lower };

  Worst(std::string of, double value, std::string unit, Nanoseconds at, Side side = Side::Higher)
      : of_(std::move(of)), value_(value), unit_(std::move(unit)), at_(at), side_(side) {}

  /// What it is a value of, such as "ID_140.RPM", "latency" or "gap".
  const std::string& of() const { return of_; }
  double value() const { return value_; }
  /// "s" for times; may be empty.
  const std::string& unit() const { return unit_; }
  /// When it was seen, from the start of its run or drive.
  Nanoseconds at() const { return at_; }
  Side side() const { return side_; }
  /// In a result over several drives, the one that it was seen in; otherwise empty.
  const std::string& log() const { return log_; }
  /// "highest ID_140.RPM 6120 rpm at +48.583730 s", and " in " its log if it has one.
  std::string text() const;

  Worst& set_log(std::string log);

private:
  std::string of_;
  double value_;
  std::string unit_;
  Nanoseconds at_;
  Side side_;
  std::string log_;
};

/// Failure modes that together break a requirement, though no fewer of them do.
class CutSet {
public:
  CutSet(std::vector<std::string> modes, std::string trace) : modes_(std::move(modes)), trace_(std::move(trace)) {}

  /// Their ids; none if it fails with no fault.
  std::span<const std::string> modes() const { return modes_; }
  /// The file that holds a run in which they do; empty if none was written.
  const std::string& trace() const { return trace_; }

private:
  std::vector<std::string> modes_;
  std::string trace_;
};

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
  /// The violations in the order of time. Where there are many, a pass keeps only the earliest.
  std::span<const Interval> intervals() const { return intervals_; }
  const std::optional<Worst>& worst() const { return worst_; }
  /// In one of another result's `drives`, the drive's name; otherwise empty.
  const std::string& log() const { return log_; }
  /// In a result over several drives, each one's own, in the order of their names.
  std::span<const Result> drives() const { return drives_; }
  /// The lines that the model printed in a test case.
  std::span<const std::string> output() const { return output_; }
  /// Lines to be shown under the message, in a font of fixed width: a counterexample, or a timeline.
  std::span<const std::string> details() const { return details_; }
  /// The file that holds its counterexample; empty if none was written.
  const std::string& trace() const { return trace_; }
  /// Of a conflict: the ids of the requirements in it.
  std::span<const std::string> members() const { return members_; }
  /// Nothing unless it was checked under faults.
  const std::optional<std::vector<CutSet>>& cut_sets() const { return cut_sets_; }

  Result& about(std::string title, Location where);
  Result& set_message(std::string message);
  Result& set_count(std::string name, std::uint64_t count);
  Result& set_first(Nanoseconds offset, std::optional<Nanoseconds> log_time = std::nullopt);
  Result& set_intervals(std::vector<Interval> intervals);
  Result& set_worst(std::optional<Worst> worst);
  Result& set_log(std::string log);
  Result& set_drives(std::vector<Result> drives);
  Result& set_output(std::vector<std::string> lines);
  Result& set_details(std::vector<std::string> lines);
  Result& set_trace(std::string file);
  Result& set_members(std::vector<std::string> ids);
  Result& set_cut_sets(std::vector<CutSet> sets);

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
  std::vector<Interval> intervals_;
  std::optional<Worst> worst_;
  std::string log_;
  std::vector<Result> drives_;
  std::vector<std::string> output_;
  std::vector<std::string> details_;
  std::string trace_;
  std::vector<std::string> members_;
  std::optional<std::vector<CutSet>> cut_sets_;
};

/// How much of one kind of element the test cases reached.
class Coverage {
public:
  /// Each of `missed` has an element's name as its message.
  Coverage(std::string of, std::uint64_t total, std::vector<Note> missed)
      : of_(std::move(of)), total_(total), missed_(std::move(missed)) {}

  /// "states", "transitions", "messages", "functions" or "requirements".
  const std::string& of() const { return of_; }
  std::uint64_t total() const { return total_; }
  std::uint64_t covered() const { return total_ - missed_.size(); }
  /// Rounded down to a tenth, so that it is 100 only if nothing was missed.
  double percent() const;
  std::span<const Note> missed() const { return missed_; }

private:
  std::string of_;
  std::uint64_t total_;
  std::vector<Note> missed_;
};

class Findings {
public:
  std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
  std::span<const Result> results() const { return results_; }
  /// Of the last step that measured it; otherwise empty.
  std::span<const Coverage> coverage() const { return coverage_; }
  /// Totals of the run, such as "events".
  const Counts& stats() const { return stats_; }
  /// The passes that ran, in order. One that found nothing is here too.
  std::span<const std::string> passes() const { return passes_; }
  /// The drive that one of `diagnostics()` is about; empty if it is not about one of several drives.
  const std::string& log_of(const Diagnostic& diagnostic) const;
  /// Where results may be merged, a digest of the model that gave them; otherwise empty.
  const std::string& model() const { return model_; }

  void add(Diagnostic diagnostic, std::string log = {});
  void add(Result result) { results_.push_back(std::move(result)); }
  void add_to_stat(const std::string& name, std::uint64_t amount) { stats_[name] += amount; }
  void set_coverage(std::vector<Coverage> coverage) { coverage_ = std::move(coverage); }
  void add_pass(std::string name) { passes_.push_back(std::move(name)); }
  /// For a pass that only hands on what another has found.
  void rename_last_pass(std::string name) { passes_.back() = std::move(name); }
  void set_model(std::string digest) { model_ = std::move(digest); }

private:
  std::vector<Diagnostic> diagnostics_;
  std::vector<std::string> logs_; ///< One for each diagnostic.
  std::vector<Result> results_;
  std::vector<Coverage> coverage_;
  Counts stats_;
  std::vector<std::string> passes_;
  std::string model_;
};

} // namespace archec
