#include "misra.hpp"

#include "base/output_file.hpp"
#include "base/parallel.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"
#include "base/words.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <regex>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::string_view code_prefix = "misra-";

/// The addon is silent if it cannot read the summaries. So it is given an unused macro, which it must find.
constexpr std::string_view canary_file = "/archec-canary";
constexpr std::string_view canary =
    R"({"summary": "MisraMacro", "data": [)"
    R"({"name": "?", "used": false, "file": "/archec-canary", "line": 1, "column": 0}]})"
    "\n";

Finished run_addon(const fs::path& python, const fs::path& addon, const fs::path& input) {
  return codegen::run_tool({python, "-B", "-X", "utf8", addon, "--cli", input}, input.parent_path());
}

/// Those among the lines that have this key.
std::vector<Json> objects_with(const char* key, const std::string& lines) {
  std::vector<Json> objects;
  for (const std::string& line : codegen::lines_of(lines))
    if (Json object = Json::parse(line, nullptr, false); object.contains(key)) objects.push_back(std::move(object));
  return objects;
}

/// Newer versions name each rule that they check, in the form of a finding.
std::vector<Json> findings_in(const std::string& output) {
  std::vector<Json> all = objects_with("errorId", output);
  std::erase_if(all, [](const Json& told) { return told.at("errorId") == "logChecker"; });
  return all;
}

Finding finding_of(const Json& told, fs::path file) {
  const std::string id = told.at("errorId");
  const bool is_rule = id.starts_with("c2012-");
  const std::string rule = is_rule ? id.substr(id.find('-') + 1) : id;
  return {.file = std::move(file),
          .line = told.value("linenr", 0U),
          .column = told.value("column", 0U),
          .code = std::string(code_prefix) + rule,
          .message = is_rule ? "breaks rule " + rule + " of MISRA C:2012" : told.value("message", "")};
}

/// cppcheck gives a tag to each struct and enum that has none, which the addon then finds unused, or not unique.
bool is_made_up(const Json& tag) {
  static const std::regex made_up("Anonymous[0-9]+");
  return std::regex_match(tag.value("name", ""), made_up);
}

bool is_suppressed(const Finding& finding, std::span<const Suppression> comments) {
  const std::string id = "misra-c2012-" + finding.code.substr(code_prefix.size());
  return std::ranges::any_of(comments, [&](const Suppression& comment) {
    return comment.line == finding.line && comment.file == finding.file &&
           (matches_wildcards(comment.id, id) || comment.id == finding.code);
  });
}

/// Whether it says that a type, a tag or a macro is never used, or a name never outside its file.
bool is_about_disuse(const Finding& finding) {
  constexpr std::array<std::string_view, 4> codes{"misra-2.3", "misra-2.4", "misra-2.5", "misra-8.7"};
  return std::ranges::count(codes, finding.code) > 0;
}

bool is_refuted(const Finding& finding, std::span<const Misra::Checked> binaries) {
  return is_about_disuse(finding) && std::ranges::any_of(binaries, [&](const Misra::Checked& binary) {
           return binary.files.contains(finding.file) && !binary.analysis.findings.contains(finding);
         });
}

} // namespace

fs::path misra_addon_of(const fs::path& cppcheck) {
  if (const char* named = std::getenv("ARCHEC_MISRA_ADDON"); named != nullptr && *named != '\0')
    return fs::is_regular_file(named) ? fs::absolute(named) : fs::path();
  for (const std::string place : {".", "../share/[Cc]ppcheck", "../lib*/cppcheck", "../lib/*/cppcheck"})
    for (const fs::path& addon :
         codegen::matching_paths(fs::canonical(cppcheck).parent_path(), place + "/addons/misra.py"))
      return addon;
  return {};
}

Misra::Checked Misra::check(const Dump& dump) const {
  const Finished run = run_addon(python_, addon_, dump.path);
  Checked checked{.suppressions = dump.suppressions};
  for (const Json& told : findings_in(run.output))
    checked.analysis.findings.insert(finding_of(told, dump.file_named(told.value("file", ""))));
  // Some versions print their summaries, and others write them beside the dump.
  const fs::path beside = fs::path(dump.path).replace_extension("ctu-info");
  std::vector<Json> summaries = objects_with("summary", run.output + (fs::exists(beside) ? read_own_file(beside) : ""));
  for (Json& summary : summaries) {
    if (!applies_to(dump.source.file) && summary.at("summary").get<std::string>().ends_with("Identifiers")) continue;
    if (summary.at("summary") == "MisraTagName")
      std::erase_if(summary.at("data").get_ref<Json::array_t&>(), is_made_up);
    // The addon tells files apart by their names, and each source has its own names for the headers.
    for (Json& entry : summary.at("data"))
      if (entry.contains("file")) entry["file"] = checked.files.insert(dump.file_named(entry["file"])).first->string();
    checked.summaries += summary.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
  }
  if (run.status != 0 || summaries.empty())
    checked.analysis.breakdowns.push_back({fmt::format("{}: misra.py {}", dump.source.file.filename().string(),
                                                       run.status != 0 ? codegen::ending_of(run) : "did not check it"),
                                           run.output});
  return checked;
}

Misra::Checked Misra::check_binary(const Binary& binary, const std::map<fs::path, Checked>& sources,
                                   const fs::path& summary_file) const {
  Checked whole{.summaries = std::string(canary)};
  for (const Source& source : binary.sources) {
    const Checked& part = sources.at(source.file);
    whole.summaries += part.summaries;
    whole.files.insert(part.files.begin(), part.files.end());
  }
  write_file(summary_file, whole.summaries);
  const Finished run = run_addon(python_, addon_, summary_file);
  for (const Json& told : findings_in(run.output))
    whole.analysis.findings.insert(finding_of(told, told.value("file", "")));
  const auto canaries =
      std::erase_if(whole.analysis.findings, [](const Finding& finding) { return finding.file == canary_file; });
  if (run.status != 0 || canaries == 0)
    whole.analysis.breakdowns.push_back({binary.name + ": misra.py did not check the whole program", run.output});
  return whole;
}

Analysis Misra::check_whole(std::span<const Binary> binaries, const std::map<fs::path, Checked>& sources,
                            const fs::path& scratch, unsigned jobs) const {
  Analysis all;
  std::vector<Suppression> comments;
  for (const auto& [file, source] : sources) {
    all.add(source.analysis);
    comments.insert(comments.end(), source.suppressions.begin(), source.suppressions.end());
  }
  // With a source missing, whatever only that one uses would seem unused.
  std::vector<Checked> wholes(all.breakdowns.empty() ? binaries.size() : 0);
  for_each_in_parallel(wholes.size(), jobs, [&](std::size_t i) {
    wholes[i] = check_binary(binaries[i], sources, scratch / fmt::format("{}.ctu-info", i));
  });
  for (const Checked& whole : wholes) all.add(whole.analysis);
  std::erase_if(all.findings,
                [&](const Finding& finding) { return !applies_to(finding.file) || is_refuted(finding, wholes); });
  for (const Finding& finding : all.findings)
    if (is_suppressed(finding, comments)) all.deviations.insert(finding);
  for (const Finding& deviation : all.deviations) all.findings.erase(deviation);
  return all;
}

} // namespace archec::c::tools
