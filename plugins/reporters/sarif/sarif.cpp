#include <archec/reporter.hpp>
#include <archec/uri.hpp>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <ostream>

namespace {

using namespace archec;
using Json = nlohmann::ordered_json;

/// A single brace would start a placeholder, and `[a](b)` would be a link (sections 3.11.5 and 3.11.6 of the standard).
Json message_of(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '(' && escaped.ends_with(']')) escaped += ' ';
    escaped.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return {{"text", escaped}};
}

/// A `file` URI may have no `..` in it (section 3.10.2).
Json artifact_of(std::string_view path) {
  return {{"uri", uri_of(std::filesystem::path(path).lexically_normal().native())}};
}

/// GitHub refuses the whole file if one result has no location. What is in no file is in the folder of the run.
Json location_of(std::string_view path) {
  return {{"physicalLocation", {{"artifactLocation", artifact_of(path.empty() ? "." : path)}}}};
}

Json location_of(Location where) {
  Json location = location_of(where.file());
  if (where.file().empty() || where.line() == 0) return location;
  Json& physical = location["physicalLocation"];
  physical["region"]["startLine"] = where.line();
  if (where.column() == 0) return location;
  physical["region"]["startColumn"] = where.column();
  physical["region"]["endColumn"] = where.column() + std::max(where.length(), 1U);
  return location;
}

Json& relate(Json& entry, Json location, std::string_view message) {
  location["id"] = entry["relatedLocations"].size();
  location["message"] = message_of(message);
  return entry["relatedLocations"].emplace_back(std::move(location));
}

void add_details(const ReportedResult& result, Json& owner) {
  if (result.worst()) owner["properties"]["worst"] = result.worst()->text();
  for (const Interval& interval : result.intervals()) owner["properties"]["intervals"].push_back(interval.text());
}

Json texts_of(std::span<const std::string> texts) { return std::vector(texts.begin(), texts.end()); }

/// What shows why a result has its verdict.
void add_evidence(const ReportedResult& result, Json& properties) {
  if (!result.details().empty()) properties["details"] = texts_of(result.details());
  if (!result.members().empty()) properties["members"] = texts_of(result.members());
  if (!result.trace().empty()) properties["trace"] = result.trace();
  if (!result.cut_sets()) return;
  Json& sets = properties["cutSets"] = Json::array();
  for (const CutSet& set : *result.cut_sets()) sets.push_back(texts_of(set.modes()));
}

/// Viewers show no properties, but they do offer attachments.
void attach_traces(const ReportedResult& result, Json& entry) {
  const auto attach = [&](const std::string& file, const std::string& description) {
    if (file.empty()) return;
    entry["attachments"].push_back({{"description", message_of(description)}, {"artifactLocation", artifact_of(file)}});
  };
  attach(result.trace(), "a run that breaks it");
  if (!result.cut_sets()) return;
  for (const CutSet& set : *result.cut_sets()) {
    std::string modes;
    for (const std::string& mode : set.modes()) modes += (modes.empty() ? "" : " and ") + mode;
    attach(set.trace(), "a run that breaks it under " + (modes.empty() ? "no fault" : modes));
  }
}

/// What ended a run that had begun is its last error.
Json invocation_of(const Report& report) {
  Json stops = Json::array();
  for (const Diagnostic& found : report.diagnostics()) {
    if (report.is_complete() || found.severity() != Severity::Error) continue;
    if (!report.passes().empty()) stops.clear();
    stops.push_back({{"level", "error"}, {"message", message_of(found.message())}});
  }
  return {{"executionSuccessful", report.is_complete()}, {"toolExecutionNotifications", stops}};
}

class Run {
public:
  void add(const Diagnostic& found, const Report& report) {
    const std::string& log = report.log_of(found);
    const std::string_view level = found.severity() == Severity::Hint ? "note" : name_of(found.severity());
    std::string text = found.message();
    for (const Note& note : found.notes())
      if (note.where().file().empty()) text += "\nnote: " + note.message();
    if (!found.mend().empty()) text += "\nhelp: " + found.mend();
    Json& entry = add_entry(found.code(), report.summary_of(found.code()), level, text,
                            found.where().file().empty() ? location_of(log) : location_of(found.where()));
    for (const Note& note : found.notes())
      if (!note.where().file().empty()) relate(entry, location_of(note.where()), note.message());
  }

  void add(const ReportedResult& result) {
    if (result.verdict() == Verdict::Fail || result.verdict() == Verdict::Error)
      add_failure(result);
    else if (result.verdict() != Verdict::Pass)
      add_not_checked(result);
    for (const ReportedResult& drive : result.drives())
      if (drive.verdict() != Verdict::Pass && drive.verdict() != Verdict::Fail && drive.verdict() != Verdict::Skip)
        add_not_checked(drive)["log"] = drive.log();
  }

  Json json() const {
    return {{"tool", {{"driver", {{"name", "archec"}, {"version", ARCHEC_VERSION}, {"rules", rules_}}}}},
            {"columnKind", "unicodeCodePoints"},
            {"newlineSequences", Json::array({"\r\n", "\n", "\r"})},
            {"results", results_},
            {"properties", {{"notChecked", not_checked_}}}};
  }

private:
  void add_failure(const ReportedResult& result) {
    const std::string_view verdict = name_of(result.verdict());
    const std::string text = result.message().empty() ? std::string(verdict) : result.message();
    Json& entry =
        add_entry(result.id(), result.title(), "error", result.id() + ": " + text, location_of(result.where()));
    entry["properties"] = {{"pass", result.pass()}, {"verdict", verdict}};
    add_details(result, entry);
    add_evidence(result, entry["properties"]);
    attach_traces(result, entry);
    for (const ReportedResult& drive : result.drives())
      if (drive.verdict() == Verdict::Fail)
        add_details(drive, relate(entry, location_of(drive.log()), drive.message()));
  }

  Json& add_not_checked(const ReportedResult& result) {
    Json entry{{"id", result.id()}, {"verdict", name_of(result.verdict())}, {"message", result.message()}};
    add_evidence(result, entry);
    return not_checked_.emplace_back(std::move(entry));
  }

  Json& add_entry(const std::string& rule, const std::string& title, std::string_view level, std::string_view text,
                  Json location) {
    const auto [known, is_new] = rule_indices_.try_emplace(rule, rules_.size());
    if (is_new) rules_.push_back({{"id", rule}});
    if (is_new && !title.empty()) rules_.back()["shortDescription"] = message_of(title);
    Json entry{{"ruleId", rule}, {"ruleIndex", known->second}, {"level", level}, {"message", message_of(text)}};
    entry["locations"].push_back(std::move(location));
    return results_.emplace_back(std::move(entry));
  }

  std::map<std::string, std::size_t> rule_indices_;
  Json rules_ = Json::array();
  Json results_ = Json::array();
  Json not_checked_ = Json::array();
};

class SarifReporter : public Reporter {
public:
  void write(const Report& report, std::ostream& out) const override {
    Run run;
    for (const Diagnostic& found : report.diagnostics()) run.add(found, report);
    for (const ReportedResult& result : report.results()) run.add(result);
    Json whole = run.json();
    whole["invocations"].push_back(invocation_of(report));
    const Json log{
        {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
        {"version", "2.1.0"},
        {"runs", Json::array({std::move(whole)})}};
    out << log.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
  }
};

} // namespace

ARCHEC_PLUGIN(SarifReporter)
