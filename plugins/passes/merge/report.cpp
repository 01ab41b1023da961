#include "report.hpp"

#include "base/unusable.hpp"
#include "base/whole_file.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::merge {
namespace {

using json_tree::Malformed;

std::uint32_t small_at(const Json& json, std::string_view name) {
  const std::uint64_t number = json.find(name) != nullptr ? json.at(name).count() : 0;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, UINT32_MAX));
}

std::optional<Nanoseconds> time_at(const Json& json, std::string_view name) {
  return json.find(name) != nullptr ? std::optional(json.at(name).seconds()) : std::nullopt;
}

std::vector<Interval> intervals_of(const Json& drive) {
  std::vector<Interval> intervals;
  for (const Json& json : drive.list_at("intervals"))
    intervals.emplace_back(json.at("from").seconds(), json.at("to").seconds(),
                           json.find("ongoing") != nullptr && json.at("ongoing").text == "true");
  return intervals;
}

Worst worst_of(const Json& json) {
  const Json& worse = json.at("worse");
  if (worse.string() != "higher" && worse.string() != "lower") worse.reject("`higher` or `lower`");
  return {json.at("of").string(), json.at("value").real(), json.string_at("unit"), json.at("at").seconds(),
          worse.string() == "higher" ? Worst::Side::Higher : Worst::Side::Lower};
}

bool is_count(const Json& member) {
  static constexpr std::array<std::string_view, 5> others{"line", "column", "length", "first", "log_time"};
  return member.kind == Json::Kind::Number && std::ranges::count(others, member.key) == 0;
}

/// For a run that judged no drives, its own reason is the best one to give.
[[noreturn]] void refuse_without_drives(const Json& whole, const std::string& otherwise) {
  const bool judged = std::ranges::any_of(whole.at("results").list(),
                                          [](const Json& result) { return result.at("verdict").string() != "skip"; });
  for (const Json& diagnostic : whole.at("diagnostics").list())
    if (!judged && diagnostic.at("severity").string() == "error")
      throw Malformed("its run judged nothing: " + diagnostic.string_at("message"));
  throw Malformed(otherwise);
}

void mark_if_unreadable(fleet::Drive& drive) {
  const auto errors = std::ranges::count(drive.results, Verdict::Error, &Result::verdict);
  if (errors == 0) return;
  if (errors < std::ssize(drive.results) ||
      std::ranges::count(drive.diagnostics, Severity::Error, &Diagnostic::severity) == 0)
    throw Malformed(fmt::format("it does not agree with itself on whether {} could be read", drive.name));
  drive.unreadable = drive.results.front().message();
}

} // namespace

Report ReportReader::read(const Setting& file) {
  const std::string text = read_file(file.text, file.where);
  Report report{Location(sources_.add(file.text))};
  try {
    const Json whole = json_tree::parse_results(text);
    report.model = whole.string_at("model");
    read_results(whole, report);
    read_diagnostics(whole, report);
    std::ranges::for_each(report.drives, mark_if_unreadable);
    for (const Json& stat : whole.at("stats").members()) report.stats[stat.key] = stat.count();
    if (const auto drives = report.stats.extract("drives"); drives && drives.mapped() != report.drives.size())
      throw Malformed(
          fmt::format("its run had {} drives, but it has results for {}", drives.mapped(), report.drives.size()));
  } catch (const Malformed& error) {
    throw Unusable("bad-results", report.file, fmt::format("this file cannot be merged: {}", error.what()),
                   "give `merge` what `archec replay --each --json` prints, as it is");
  }
  return report;
}

void ReportReader::read_results(const Json& whole, Report& report) {
  const std::span<const Json> checks = whole.at("results").list();
  if (checks.empty()) refuse_without_drives(whole, "it has no results");
  for (const Json& drive : checks.front().list_at("drives")) report.drives.push_back({drive.at("log").string()});
  for (const Json& check : checks) {
    const std::string& id = check.at("id").string();
    const std::span<const Json> drives = check.list_at("drives");
    if (drives.empty()) refuse_without_drives(whole, fmt::format("`{}` has no results by drive", id));
    const auto log = [](const Json& drive) { return drive.at("log").string(); };
    if (!std::ranges::equal(drives, report.drives, {}, log, &fleet::Drive::name))
      throw Malformed(fmt::format("`{}` has other drives than `{}`", id, checks.front().at("id").string()));
    for (std::size_t i = 0; i < drives.size(); ++i) report.drives[i].results.push_back(result_of(check, drives[i]));
    const Verdict verdict = named(check.at("verdict"), Verdict::Error);
    if (std::ranges::none_of(report.drives,
                             [&](const auto& drive) { return drive.results.back().verdict() == verdict; }))
      throw Malformed(fmt::format("`{}` has the verdict `{}`, which none of its drives has", id, name_of(verdict)));
  }
}

void ReportReader::read_diagnostics(const Json& whole, Report& report) {
  std::map<std::string, std::vector<Diagnostic>*> owners;
  for (fleet::Drive& drive : report.drives) owners[drive.name] = &drive.diagnostics;
  owners[""] = &report.diagnostics;
  for (const Json& json : whole.at("diagnostics").list()) {
    // That spoke of verdicts over only some of the drives.
    if (json.at("code").string() == "fail-on") continue;
    const auto owner = owners.find(json.string_at("log"));
    if (owner == owners.end()) throw Malformed(fmt::format("it has no results for {}", json.string_at("log")));
    owner->second->push_back(diagnostic_of(json));
  }
}

Result ReportReader::result_of(const Json& check, const Json& drive) {
  Result result(check.at("pass").string(), check.at("id").string(), named(drive.at("verdict"), Verdict::Error),
                drive.string_at("message"));
  result.about(check.string_at("title"), place_of(check)).set_intervals(intervals_of(drive));
  for (const Json& member : drive.members())
    if (is_count(member)) result.set_count(member.key, member.count());
  if (const auto first = time_at(drive, "first")) result.set_first(*first, time_at(drive, "log_time"));
  if (const Json* worst = drive.find("worst")) result.set_worst(worst_of(*worst));
  return result;
}

Diagnostic ReportReader::diagnostic_of(const Json& json) {
  Diagnostic diagnostic(named(json.at("severity"), Severity::Error), json.at("code").string(), place_of(json),
                        json.string_at("message"));
  diagnostic.suggest(json.string_at("mend"));
  for (const Json& note : json.list_at("notes")) diagnostic.note(place_of(note), note.string_at("message"));
  return diagnostic;
}

Location ReportReader::place_of(const Json& json) {
  const std::string path = json.string_at("file");
  if (path.empty()) return {};
  const std::uint32_t line = small_at(json, "line");
  const std::string source = json.string_at("source");
  const std::uint32_t quoted_line = source.empty() ? 0 : line;
  const SourceFile*& file = files_[{path, quoted_line, source}];
  if (file == nullptr) {
    constexpr std::uint64_t most_lines = 5'000'000; // Past that, a quotation is not worth its memory.
    const bool quotes = quoted_line > 0 && (lines_made_ += quoted_line) <= most_lines;
    file = &sources_.add(path, quotes ? std::string(quoted_line - 1, '\n') + source : "");
  }
  return Location(*file, line, small_at(json, "column"), small_at(json, "length"));
}

} // namespace archec::merge
