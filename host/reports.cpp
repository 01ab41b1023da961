#include "reports.hpp"

#include "base/output_file.hpp"
#include "endings.hpp"
#include "extension/file_types.hpp"
#include "extension/guarded.hpp"
#include "handles/report.hpp"
#include "paths.hpp"
#include "pinning/run_manifest.hpp"
#include "shortage.hpp"

#include <archec/reporter.hpp>

#include <algorithm>
#include <cstdlib>
#include <fmt/core.h>
#include <iostream>
#include <sstream>
#include <unistd.h>

namespace archec::host {
namespace {

namespace fs = std::filesystem;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool wants_colour(int descriptor) {
  return isatty(descriptor) == 1 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

bool holds(const fs::path& folder, const fs::path& file) {
  std::error_code ignored;
  const fs::path way = fs::relative(file, folder, ignored);
  return fs::is_directory(folder, ignored) && !way.empty() && *way.begin() != "..";
}

/// Whether the report would destroy a file of the user's, as when a flag without its FILE takes the next argument.
bool would_replace_input(const PlannedReport& report, const Plan& plan, const Plugins& plugins) {
  std::error_code ignored;
  if (!fs::is_regular_file(report.file, ignored)) return false;
  const auto is_it = [&](const fs::path& input) { return same_place(input, report.file); };
  if (std::ranges::any_of(plan.named_files(), is_it) || std::ranges::any_of(plugins.files(), is_it)) return true;
  if (is_for_file(*report.reporter, report.file) || fs::is_empty(report.file, ignored)) return false;
  if (std::ranges::any_of(plan.named_files(), [&](const fs::path& input) { return holds(input, report.file); }))
    return true;
  const bool command_was_understood = !plan.steps.empty() || !plan.pipeline.empty();
  return !command_was_understood || plugins.frontend_for(report.file) != nullptr;
}

class Writer {
public:
  Writer(const Plan& plan, Plugins& plugins, Findings& findings, Status status)
      : plan_(plan), plugins_(plugins), findings_(findings), status_(status) {}

  Status write() {
    for (const PlannedReport& report : plan_.reports)
      if (!report.file.empty()) attempt([&] { to_file(report); });
    if (!plan_.manifest.empty()) attempt([&] { record(); });
    for (const PlannedReport& report : plan_.reports)
      if (report.file.empty() && plugins_.trusts(*report.reporter) &&
          attempt([&] { to_standard_output(*report.reporter); }))
        return status_;
    to_terminal();
    return status_;
  }

private:
  /// The last report comes after the record, so that it can tell if that could not be written.
  void record() {
    const auto printed = std::ranges::find(plan_.reports, fs::path(), &PlannedReport::file);
    if (const Manifest* last = printed != plan_.reports.end() ? printed->reporter : usable_terminal_reporter())
      plugins_.rely_on(*last);
    write_run_manifest(plan_, plugins_, status_);
  }

  const Manifest* usable_terminal_reporter() const {
    const Manifest* reporter = plugins_.terminal_reporter();
    return reporter != nullptr && plugins_.allows(*reporter) && plugins_.trusts(*reporter) ? reporter : nullptr;
  }

  void to_terminal() {
    const Manifest* reporter = usable_terminal_reporter();
    if (reporter == nullptr) {
      errors_without_a_reporter();
      return;
    }
    const bool holds_data =
        std::ranges::any_of(plan_.steps, [](const PlannedStep& step) { return step.command.pass->prints_data; });
    if (!holds_data && status_ != Status::Unusable && attempt([&] { to_standard_output(*reporter); })) return;
    if (!attempt([&] { std::cerr << render(*reporter, wants_colour(STDERR_FILENO)); })) errors_without_a_reporter();
    if (!std::cerr) status_ = Status::Unusable;
  }

  /// A run that cannot be used must say why, whatever became of its reporters.
  void errors_without_a_reporter() const {
    for (const Diagnostic& found : findings_.diagnostics()) {
      if (found.severity() != Severity::Error) continue;
      const std::string place = found.where().file().empty() ? "archec" : found.where().text();
      const std::string mend = found.mend().empty() ? "" : "; " + found.mend();
      std::cerr << printable(fmt::format("{}: error[{}]: {}{}\n", place, found.code(), found.message(), mend));
    }
  }

  void to_standard_output(const Manifest& reporter) {
    std::cout << render(reporter, wants_colour(STDOUT_FILENO));
    flush_standard_output();
  }

  void to_file(const PlannedReport& report) {
    if (!plugins_.trusts(*report.reporter)) return remove_stale(report.file.c_str()); // The lock has told why.
    std::string text;
    try {
      text = render(*report.reporter, false);
    } catch (const Unusable&) {
      remove_stale(report.file.c_str());
      throw;
    }
    write_file(report.file, text, report.where);
  }

  /// Into memory first, so that a reporter that throws leaves no half of a report.
  std::string render(const Manifest& reporter, bool colour) {
    if (status_ == Status::Unusable) findings_.set_incomplete();
    std::ostringstream text;
    const auto write = [&] {
      plugins_.load<Reporter>(reporter).write(report_of(findings_, colour), text);
      if (!text) throw std::logic_error("it left its stream in a failed state, so its report is not whole");
    };
    within_memory([&] { guarded(reporter, write); });
    return std::move(text).str();
  }

  template <class Action>
  bool attempt(const Action& action) {
    try {
      within_memory(action);
      return true;
    } catch (const Unusable& error) {
      findings_.add(error.diagnostic());
      status_ = Status::Unusable;
      return false;
    }
  }

  const Plan& plan_;
  Plugins& plugins_;
  Findings& findings_;
  Status status_;
};

} // namespace

void validate_reports(Plan& plan, const Plugins& plugins, Diagnostics& problems) {
  const Manifest* terminal = plugins.terminal_reporter();
  if (plan.reports.empty() && terminal != nullptr)
    plugins.require(*terminal, "a run without other reports", {}, problems);
  if (plan.reports.empty() && terminal == nullptr)
    problems.error("missing-plugin", {}, "no reporter writes to the terminal, so nobody would see what the run finds")
        .suggest("install one, or ask for another report");

  validate_run_manifest(plan, problems);
  for (const PlannedReport& report : std::exchange(plan.reports, {})) {
    const std::string what = fmt::format("the {} report", report.reporter->name);
    const std::string place = report.file.empty() ? "standard output" : report.file.string();
    const auto rival = std::ranges::find_if(
        plan.reports, [&](const PlannedReport& other) { return same_place(other.file, report.file); });
    if (rival != plan.reports.end()) {
      if (rival->reporter != report.reporter)
        problems
            .error("report-clash", report.where,
                   fmt::format("{} and the {} report would both go to {}", what, rival->reporter->name, place))
            .suggest("give each a file of its own");
    } else if (would_replace_input(report, plan, plugins)) {
      problems
          .error("report-clash", report.where, fmt::format("{} would replace {}, which may be an input", what, place))
          .suggest("give the report a file of its own");
    } else if (plugins.require(*report.reporter, what, report.where, problems)) {
      plan.reports.push_back(report);
    }
  }
}

Status write_reports(const Plan& plan, Plugins& plugins, Findings& findings, Status status) {
  return Writer(plan, plugins, findings, status).write();
}

void flush_standard_output() {
  if (!std::cout.flush())
    throw Unusable("unwritable-file", {}, "cannot write to standard output, which is full or closed");
}

} // namespace archec::host
