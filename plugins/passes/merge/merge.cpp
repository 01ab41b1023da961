#include "report.hpp"

#include "base/unusable.hpp"
#include "extension/pass.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace archec::merge {
namespace {

/// "a/./b/" and "a/b" are one drive.
std::filesystem::path identity(const std::string& name) {
  return (std::filesystem::path(name) / "").lexically_normal();
}

void require_each_drive_once(std::span<const Report> reports) {
  std::map<std::filesystem::path, Location> seen;
  for (const Report& report : reports)
    for (const fleet::Drive& drive : report.drives)
      if (const auto [first, is_new] = seen.try_emplace(identity(drive.name), report.file); !is_new)
        throw Unusable(
            "duplicate-drive", report.file,
            fmt::format("the drive {} is also in {}, and would count twice", drive.name, first->second.file()),
            "leave one of them out; if they are different drives, replay them under different paths");
}

/// How `these` differ from `those`; empty if they are the same checks.
std::string difference(std::span<const Result> these, std::span<const Result> those) {
  const auto lacks = [](std::span<const Result> all, const Result& check) {
    return std::ranges::count(all, check.id(), &Result::id) == 0;
  };
  const auto [here, there] = std::ranges::mismatch(these, those, {}, &Result::id, &Result::id);
  if (there != those.end() && (here == these.end() || lacks(these, *there)))
    return fmt::format("lacks `{}`, unlike", there->id());
  if (here != these.end()) return fmt::format("has `{}`{}, unlike", here->id(), lacks(those, *here) ? "" : " earlier");
  for (std::size_t i = 0; i < these.size(); ++i)
    if (const bool skips = these[i].verdict() == Verdict::Skip; skips != (those[i].verdict() == Verdict::Skip))
      return fmt::format("{} `{}`, unlike", skips ? "skips" : "judges", these[i].id());
  return {};
}

/// Otherwise a check could pass for the fleet though some drives were held to another, or to none.
void require_same_checks(std::span<const Report> reports) {
  std::optional<std::pair<const Report*, const fleet::Drive*>> first;
  for (const Report& report : reports) {
    if (report.model != reports.front().model)
      throw Unusable("different-checks", report.file,
                     fmt::format("this file is from another model than {}", reports.front().file.file()),
                     "replay all drives with the same model files, `--define` and `--system`");
    for (const fleet::Drive& drive : report.drives) {
      if (drive.unreadable) continue;
      if (!first) first = {&report, &drive};
      if (const std::string how = difference(drive.results, first->second->results); !how.empty())
        throw Unusable("different-checks", report.file, fmt::format("this file {} {}", how, first->first->file.file()),
                       "replay all drives with the same `--only` and `--skip`");
    }
  }
}

/// Every file repeats the model's, perhaps with the model in another folder.
void add_shared_diagnostics(std::span<const Report> reports, Findings& findings) {
  const auto key = [](const Diagnostic& found) {
    return std::tuple(found.severity(), found.code(), found.message(), found.where().line(), found.where().column());
  };
  std::set<std::invoke_result_t<decltype(key), const Diagnostic&>> earlier;
  for (const Report& report : reports) {
    for (const Diagnostic& found : report.diagnostics)
      if (!earlier.contains(key(found))) findings.add(found);
    for (const Diagnostic& found : report.diagnostics) earlier.insert(key(found));
  }
}

class Merge final : public Pass {
public:
  void run(Step& step) const override {
    ReportReader reader(step.sources);
    std::vector<Report> reports;
    for (const Setting& file : step.options.all("files")) reports.push_back(reader.read(file));
    require_each_drive_once(reports);
    require_same_checks(reports);

    std::ranges::sort(reports, {}, [](const Report& report) { return std::string_view(report.drives.front().name); });
    step.findings.rename_last_pass(reports.front().drives.front().results.front().pass());
    step.findings.add_model(reports.front().model);
    add_shared_diagnostics(reports, step.findings);
    std::vector<fleet::Drive> drives;
    for (Report& report : reports) {
      std::ranges::move(report.drives, std::back_inserter(drives));
      for (const auto& [name, count] : report.stats) step.findings.add_to_stat(name, count);
    }
    fleet::report(std::move(drives), step.findings);
  }
};

} // namespace
} // namespace archec::merge

ARCHEC_PLUGIN(archec::merge::Merge)
