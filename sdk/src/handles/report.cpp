#include "handles/report.hpp"

#include "base/findings.hpp"
#include "tracing/matrix.hpp"

namespace archec {

struct detail::ReportAccess {
  static Report report(const Findings& findings, bool in_colour) {
    Report handle;
    handle.findings_ = &findings;
    handle.in_colour_ = in_colour;
    return handle;
  }

  static std::vector<ReportedResult> results(std::span<const Result> all) {
    std::vector<ReportedResult> handles(all.size(), ReportedResult());
    for (std::size_t i = 0; i < all.size(); ++i) handles[i].result_ = &all[i];
    return handles;
  }

  static std::vector<Figure> figures(const Drawings& all) {
    std::vector<Figure> handles(all.size(), Figure());
    for (std::size_t i = 0; i < all.size(); ++i) handles[i].drawing_ = all[i].get();
    return handles;
  }

  static Evidence evidence(std::string source, std::string test_case, const tracing::Mark& mark) {
    using enum Evidence::Standing;
    constexpr std::array standings{Missing, Missing, Doubtful, Passed, Failed};
    Evidence made;
    made.source_ = std::move(source);
    made.test_case_ = std::move(test_case);
    made.standing_ = standings.at(static_cast<std::size_t>(mark.kind));
    made.text_ = mark.text;
    return made;
  }

  static TraceRow row(const tracing::Matrix& matrix, const tracing::TracedRequirement& traced) {
    TraceRow made;
    std::tie(made.id_, made.title_, made.skipped_) = std::tie(traced.id, traced.title, traced.skipped);
    for (const tracing::TracedElement& element : traced.elements) made.satisfied_by_.push_back(element.name);
    for (const tracing::TracedCase& test : traced.cases) made.cases_.push_back(test.id);
    for (std::size_t i = 0; i < matrix.runners.size(); ++i) {
      for (const tracing::TracedCase& test : traced.cases)
        made.evidence_.push_back(evidence(matrix.runners[i].name, test.id, test.marks[i]));
      for (const std::string& remark : traced.remarks[i])
        made.evidence_.push_back(evidence(matrix.runners[i].name, "", {tracing::Mark::Kind::Doubtful, remark}));
    }
    for (const auto& [name, mark] : traced.checks()) made.evidence_.push_back(evidence(name, "", mark));
    return made;
  }
};

Report report_of(const Findings& findings, bool in_colour) { return detail::ReportAccess::report(findings, in_colour); }

std::span<const Diagnostic> Report::diagnostics() const { return findings_->diagnostics(); }
const std::string& Report::log_of(const Diagnostic& diagnostic) const { return findings_->log_of(diagnostic); }
std::vector<ReportedResult> Report::results() const { return detail::ReportAccess::results(findings_->results()); }
std::span<const Coverage> Report::coverage() const { return findings_->coverage(); }
const Counts& Report::stats() const { return findings_->stats(); }
std::span<const std::string> Report::passes() const { return findings_->passes(); }
const std::string& Report::model() const { return findings_->model(); }
bool Report::is_complete() const { return findings_->is_complete(); }
std::string Report::summary_of(const std::string& code) const {
  return findings_->summaries().contains(code) ? findings_->summaries().at(code) : "";
}
bool Report::in_colour() const { return in_colour_; }
std::vector<Figure> Report::coverage_figures() const {
  return detail::ReportAccess::figures(findings_->coverage_figures());
}

std::string Report::subject() const {
  const tracing::Matrix* matrix = findings_->matrix();
  if (matrix == nullptr) return {};
  return matrix->system.empty() ? matrix->model : matrix->system;
}

std::vector<TraceRow> Report::trace_matrix() const {
  std::vector<TraceRow> rows;
  if (const tracing::Matrix* matrix = findings_->matrix())
    for (const tracing::TracedRequirement& traced : matrix->requirements)
      rows.push_back(detail::ReportAccess::row(*matrix, traced));
  return rows;
}

const std::string& ReportedResult::pass() const { return result_->pass(); }
const std::string& ReportedResult::id() const { return result_->id(); }
Verdict ReportedResult::verdict() const { return result_->verdict(); }
const std::string& ReportedResult::message() const { return result_->message(); }
const std::string& ReportedResult::title() const { return result_->title(); }
Location ReportedResult::where() const { return result_->where(); }
const Counts& ReportedResult::counts() const { return result_->counts(); }
std::optional<Nanoseconds> ReportedResult::first() const { return result_->first(); }
std::optional<Nanoseconds> ReportedResult::first_log_time() const { return result_->first_log_time(); }
std::span<const Interval> ReportedResult::intervals() const { return result_->intervals(); }
const std::optional<Worst>& ReportedResult::worst() const { return result_->worst(); }
const std::string& ReportedResult::log() const { return result_->log(); }
std::span<const std::string> ReportedResult::output() const { return result_->output(); }
std::span<const std::string> ReportedResult::details() const { return result_->details(); }
const std::string& ReportedResult::trace() const { return result_->trace(); }
std::span<const std::string> ReportedResult::members() const { return result_->members(); }
const std::optional<std::vector<CutSet>>& ReportedResult::cut_sets() const { return result_->cut_sets(); }
std::vector<Figure> ReportedResult::figures() const { return detail::ReportAccess::figures(result_->figures()); }
std::vector<ReportedResult> ReportedResult::drives() const { return detail::ReportAccess::results(result_->drives()); }

} // namespace archec
