#include "base/findings.hpp"

#include "base/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>
#include <tuple>

namespace archec {

std::string_view name_of(Severity severity) {
  constexpr std::array names{"hint", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass", "fail", "inconclusive", "not-checkable", "skip", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

Diagnostic& Diagnostic::set_severity(Severity severity) {
  severity_ = severity;
  return *this;
}

Diagnostic& Diagnostic::suggest(std::string mend) {
  mend_ = std::move(mend);
  return *this;
}

Diagnostic& Diagnostic::note(Location where, std::string message) {
  notes_.emplace_back(where, std::move(message));
  return *this;
}

void put_in_order(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& d) {
    return std::tuple(d.where().file(), d.where().line(), d.where().column(), std::string_view(d.code()),
                      std::string_view(d.message()));
  };
  std::ranges::stable_sort(diagnostics, {}, key);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

std::string Interval::text() const {
  const std::string start = fmt::format("+{} s", format_seconds(from_));
  if (ongoing_) return start + " to the end";
  return from_ == to_ ? start : fmt::format("{} to +{} s", start, format_seconds(to_));
}

std::string Worst::text() const {
  // The last digits of a scaled value are only the rounding of its arithmetic.
  const std::string number = value_ == std::trunc(value_) ? fmt::format("{}", value_) : fmt::format("{:.12g}", value_);
  return fmt::format("{} {} {}{}{} at +{} s{}{}", side_ == Side::Higher ? "highest" : "lowest", of_, number,
                     unit_.empty() ? "" : " ", unit_, format_seconds(at_, 6), log_.empty() ? "" : " in ", log_);
}

Result& Result::about(std::string title, Location where) {
  title_ = std::move(title);
  where_ = where;
  return *this;
}

Result& Result::set_message(std::string message) {
  message_ = std::move(message);
  return *this;
}

Result& Result::set_count(std::string name, std::uint64_t count) {
  counts_[std::move(name)] = count;
  return *this;
}

Result& Result::set_first(Nanoseconds offset, std::optional<Nanoseconds> log_time) {
  first_ = offset;
  first_log_time_ = log_time;
  return *this;
}

Result& Result::set_intervals(std::vector<Interval> intervals) {
  intervals_ = std::move(intervals);
  return *this;
}

Result& Result::set_worst(std::optional<Worst> worst) {
  worst_ = std::move(worst);
  return *this;
}

Result& Result::set_log(std::string log) {
  log_ = std::move(log);
  return *this;
}

Result& Result::set_drives(std::vector<Result> drives) {
  drives_ = std::move(drives);
  return *this;
}

Result& Result::set_output(std::vector<std::string> lines) {
  output_ = std::move(lines);
  return *this;
}

Result& Result::set_details(std::vector<std::string> lines) {
  details_ = std::move(lines);
  return *this;
}

Result& Result::set_trace(std::string file) {
  trace_ = std::move(file);
  return *this;
}

Result& Result::set_members(std::vector<std::string> ids) {
  members_ = std::move(ids);
  return *this;
}

Result& Result::set_figures(Drawings figures) {
  figures_ = std::move(figures);
  return *this;
}

Result& Result::set_cut_sets(std::vector<CutSet> sets) {
  cut_sets_ = std::move(sets);
  return *this;
}

double Coverage::percent() const {
  const std::uint64_t per_mille = total_ == 0 ? 1000 : 1000 * covered() / total_;
  return static_cast<double>(per_mille) / 10;
}

const std::string& Findings::log_of(const Diagnostic& diagnostic) const {
  return logs_.at(static_cast<std::size_t>(&diagnostic - diagnostics_.data()));
}

void Findings::set_coverage(std::vector<Coverage> coverage, Drawings figures) {
  coverage_ = std::move(coverage);
  coverage_figures_ = std::move(figures);
}

void Findings::add_model(const std::string& digest) {
  has_several_models_ = has_several_models_ || (!model_.empty() && model_ != digest);
  model_ = has_several_models_ ? "" : digest;
}

void Findings::add(Diagnostic diagnostic, std::string log) {
  diagnostics_.push_back(std::move(diagnostic));
  logs_.push_back(std::move(log));
}

} // namespace archec
