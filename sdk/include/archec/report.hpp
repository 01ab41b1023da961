// What a run found, as reporters see it. These handles are good while the reporter writes.
#pragma once

#include <archec/html.hpp>
#include <archec/matrix.hpp>
#include <archec/verdict.hpp>

namespace archec {

class Findings;
class Result;

/// The verdict of one pass on one requirement, case or built-in check.
class ReportedResult {
public:
  const std::string& pass() const;
  const std::string& id() const;
  Verdict verdict() const;
  const std::string& message() const;
  /// The requirement's title; may be empty.
  const std::string& title() const;
  /// Where the model states what was checked.
  Location where() const;
  /// Such as "triggers" and "violations".
  const Counts& counts() const;
  /// When the first violation was, from the start of the run or the logs.
  std::optional<Nanoseconds> first() const;
  /// The same moment by the log's own clock.
  std::optional<Nanoseconds> first_log_time() const;
  /// The violations in the order of time. Where there are many, a pass keeps only the earliest.
  std::span<const Interval> intervals() const;
  const std::optional<Worst>& worst() const;
  /// In one of another result's `drives`, the drive's name; otherwise empty.
  const std::string& log() const;
  /// In a result over several drives, each one's own, in the order of their names.
  std::vector<ReportedResult> drives() const;
  /// The lines that the model printed in a test case.
  std::span<const std::string> output() const;
  /// Lines to be shown under the message, in a font of fixed width: a counterexample, or a timeline.
  std::span<const std::string> details() const;
  /// The file that holds its counterexample; empty if none was written.
  const std::string& trace() const;
  /// Of a conflict: the ids of the requirements in it.
  std::span<const std::string> members() const;
  /// Nothing unless it was checked under faults.
  const std::optional<std::vector<CutSet>>& cut_sets() const;
  /// Plots of a violation, or sequence charts of a run that fails. They may be missing unless it `shows-figures`.
  std::vector<Figure> figures() const;

private:
  friend struct detail::ReportAccess;
  ReportedResult() = default;
  const Result* result_ = nullptr;
};

class Report {
public:
  std::span<const Diagnostic> diagnostics() const;
  /// The drive that one of `diagnostics()` is about; empty if it is not about one of several drives.
  const std::string& log_of(const Diagnostic& diagnostic) const;
  std::vector<ReportedResult> results() const;
  /// Of the last step that measured it; otherwise empty.
  std::span<const Coverage> coverage() const;
  /// Totals of the run, such as "events".
  const Counts& stats() const;
  /// The passes that ran, in order. One that found nothing is here too.
  std::span<const std::string> passes() const;
  /// Where results may be merged, a digest of the model that gave them; otherwise empty.
  const std::string& model() const;
  /// False if the command, the pipeline, a plugin or a file could not be used, so that findings may be missing.
  bool is_complete() const;
  /// One line on what the rule of that code looks for, if it ran; otherwise empty.
  std::string summary_of(const std::string& code) const;
  /// Whether it goes to a terminal whose user has not asked for plain text.
  bool in_colour() const;

  // These may be empty unless the plugin `shows-figures`.
  /// Each state machine, with what `coverage` says of it.
  std::vector<Figure> coverage_figures() const;
  // These are empty if the model has errors, or several systems and none was chosen.
  /// The name of the model's system, or else of its main file.
  std::string subject() const;
  /// A row for each requirement, in the order written.
  std::vector<TraceRow> trace_matrix() const;

private:
  friend struct detail::ReportAccess;
  Report() = default;
  const Findings* findings_ = nullptr;
  bool in_colour_ = false;
};

} // namespace archec
