// What a run found. Passes add to it; reporters read it through <archec/report.hpp>, which says what each field means.
#pragma once

#include <archec/verdict.hpp>

#include <memory>

namespace archec {

namespace figures {
class Drawing;
}
namespace tracing {
struct Matrix;
}

using Drawings = std::vector<std::shared_ptr<const figures::Drawing>>;

/// The verdict of one pass on one requirement, case or built-in check.
class Result {
public:
  Result(std::string pass, std::string id, Verdict verdict, std::string message)
      : pass_(std::move(pass)), id_(std::move(id)), verdict_(verdict), message_(std::move(message)) {}

  const std::string& pass() const { return pass_; }
  const std::string& id() const { return id_; }
  Verdict verdict() const { return verdict_; }
  const std::string& message() const { return message_; }
  const std::string& title() const { return title_; }
  Location where() const { return where_; }
  const Counts& counts() const { return counts_; }
  std::optional<Nanoseconds> first() const { return first_; }
  std::optional<Nanoseconds> first_log_time() const { return first_log_time_; }
  std::span<const Interval> intervals() const { return intervals_; }
  const std::optional<Worst>& worst() const { return worst_; }
  const std::string& log() const { return log_; }
  std::span<const Result> drives() const { return drives_; }
  std::span<const std::string> output() const { return output_; }
  std::span<const std::string> details() const { return details_; }
  const std::string& trace() const { return trace_; }
  std::span<const std::string> members() const { return members_; }
  const std::optional<std::vector<CutSet>>& cut_sets() const { return cut_sets_; }
  const Drawings& figures() const { return figures_; }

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
  Result& set_figures(Drawings figures);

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
  Drawings figures_;
};

class Findings {
public:
  std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
  std::span<const Result> results() const { return results_; }
  std::span<const Coverage> coverage() const { return coverage_; }
  const Counts& stats() const { return stats_; }
  std::span<const std::string> passes() const { return passes_; }
  const std::string& log_of(const Diagnostic& diagnostic) const;
  const std::string& model() const { return model_; }
  /// Then `model` is empty.
  bool has_several_models() const { return has_several_models_; }
  bool is_complete() const { return is_complete_; }
  /// Whether the results are of a system that a pass has made, and not of the model's own.
  bool is_of_another_system() const { return is_of_another_system_; }
  const std::map<std::string, std::string>& summaries() const { return summaries_; }
  /// Whether a report will show them. If none does, passes may leave them out.
  bool wants_figures() const { return wants_figures_; }
  const Drawings& coverage_figures() const { return coverage_figures_; }
  /// Null until the steps have run, and unless figures are wanted.
  const tracing::Matrix* matrix() const { return matrix_.get(); }

  void add(Diagnostic diagnostic, std::string log = {});
  void add(Result result) { results_.push_back(std::move(result)); }
  void add_to_stat(const std::string& name, std::uint64_t amount) { stats_[name] += amount; }
  void set_coverage(std::vector<Coverage> coverage, Drawings figures = {});
  void add_pass(std::string name) { passes_.push_back(std::move(name)); }
  /// For a pass that only hands on what another has found.
  void rename_last_pass(std::string name) { passes_.back() = std::move(name); }
  void add_model(const std::string& digest);
  void set_incomplete() { is_complete_ = false; }
  void set_of_another_system() { is_of_another_system_ = true; }
  void summarise(const std::string& code, std::string summary) { summaries_[code] = std::move(summary); }
  void ask_for_figures() { wants_figures_ = true; }
  void set_matrix(std::shared_ptr<const tracing::Matrix> matrix) { matrix_ = std::move(matrix); }

private:
  std::vector<Diagnostic> diagnostics_;
  std::vector<std::string> logs_; ///< One for each diagnostic.
  std::vector<Result> results_;
  std::vector<Coverage> coverage_;
  Counts stats_;
  std::vector<std::string> passes_;
  std::string model_;
  bool has_several_models_ = false;
  bool is_complete_ = true;
  bool is_of_another_system_ = false;
  std::map<std::string, std::string> summaries_;
  bool wants_figures_ = false;
  Drawings coverage_figures_;
  std::shared_ptr<const tracing::Matrix> matrix_;
};

} // namespace archec
