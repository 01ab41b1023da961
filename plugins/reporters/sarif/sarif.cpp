#include <archec/reporter.hpp>

#include <cctype>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <ostream>

namespace {

using namespace archec;
using Json = nlohmann::ordered_json;

std::string uri_of(std::string_view path) {
  constexpr std::string_view unreserved = "-._~/";
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || unreserved.find(c) != std::string_view::npos)
      uri += c;
    else
      uri += fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// A single brace would start a placeholder (section 3.11.5 of the standard).
Json message_of(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
  return {{"text", escaped}};
}

Json location_of(Location where) {
  Json location = Json::object();
  if (where.file().empty()) return location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = uri_of(where.file());
  if (where.line() == 0) return location;
  physical["region"]["startLine"] = where.line();
  if (where.column() == 0) return location;
  physical["region"]["startColumn"] = where.column();
  physical["region"]["endColumn"] = where.column() + std::max(where.length(), 1U);
  return location;
}

class Run {
public:
  void add(const Diagnostic& found) {
    const std::string_view level = found.severity() == Severity::Hint ? "note" : name_of(found.severity());
    const std::string mend = found.mend().empty() ? "" : "\nhelp: " + found.mend();
    Json& entry = add_entry(found.code(), {}, level, found.message() + mend, found.where());
    for (const Note& note : found.notes()) {
      Json related = location_of(note.where());
      related["id"] = entry["relatedLocations"].size();
      related["message"] = message_of(note.message());
      entry["relatedLocations"].push_back(std::move(related));
    }
  }

  void add(const Result& result) {
    const std::string_view verdict = name_of(result.verdict());
    if (result.verdict() == Verdict::Fail || result.verdict() == Verdict::Error) {
      const std::string text = result.message().empty() ? std::string(verdict) : result.message();
      Json& entry = add_entry(result.id(), result.title(), "error", result.id() + ": " + text, result.where());
      entry["properties"] = {{"pass", result.pass()}, {"verdict", verdict}};
    } else if (result.verdict() != Verdict::Pass) {
      not_checked_.push_back({{"id", result.id()}, {"verdict", verdict}, {"message", result.message()}});
    }
  }

  Json json() const {
    return {{"tool", {{"driver", {{"name", "archec"}, {"version", ARCHEC_VERSION}, {"rules", rules_}}}}},
            {"columnKind", "unicodeCodePoints"},
            {"results", results_},
            {"properties", {{"notChecked", not_checked_}}}};
  }

private:
  Json& add_entry(const std::string& rule, const std::string& title, std::string_view level, std::string_view text,
                  Location where) {
    const auto [known, is_new] = rule_indices_.try_emplace(rule, rules_.size());
    if (is_new) rules_.push_back({{"id", rule}});
    if (is_new && !title.empty()) rules_.back()["shortDescription"] = message_of(title);
    Json entry{{"ruleId", rule}, {"ruleIndex", known->second}, {"level", level}, {"message", message_of(text)}};
    if (!where.file().empty()) entry["locations"].push_back(location_of(where));
    return results_.emplace_back(std::move(entry));
  }

  std::map<std::string, std::size_t> rule_indices_;
  Json rules_ = Json::array();
  Json results_ = Json::array();
  Json not_checked_ = Json::array();
};

class SarifReporter : public Reporter {
public:
  void write(const Findings& findings, const ReportOutput& output) const override {
    Run run;
    for (const Diagnostic& found : findings.diagnostics()) run.add(found);
    for (const Result& result : findings.results()) run.add(result);
    const Json log{
        {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
        {"version", "2.1.0"},
        {"runs", Json::array({run.json()})}};
    output.stream() << log.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
  }
};

} // namespace

ARCHEC_PLUGIN(SarifReporter)
