#include "tools/cargo_output.hpp"

#include "base/text.hpp"
#include "codegen/tools/toolchain.hpp"

#include <nlohmann/json.hpp>

namespace archec::embassy::tools {
namespace {

namespace fs = std::filesystem;
using codegen::Finding;
using nlohmann::json;

std::string text_at(const json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

/// An id ends in "folder#name@version", or in "name#version" if the folder has the crate's name.
std::string crate_in(const std::string& id) {
  const std::size_t hash = id.rfind('#');
  const std::size_t at = id.find('@', hash);
  if (at != std::string::npos) return id.substr(hash + 1, at - hash - 1);
  return fs::path(id.substr(0, hash)).filename();
}

/// "E0308" gives "rustc-E0308", and "clippy::needless_return" gives "clippy-needless-return".
std::string code_of(const json& message) {
  constexpr std::string_view clippy = "clippy::";
  std::string code = text_at(message.at("code"), "code");
  if (code.empty()) code = message.at("level") == "warning" ? "warning" : "error";
  std::ranges::replace(code, '_', '-');
  return code.starts_with(clippy) ? "clippy-" + code.substr(clippy.size()) : "rustc-" + code;
}

/// Out of any macro of another crate, to where the workspace uses it. Only its own files have relative paths.
const json& span_in_workspace(const json& span) {
  const bool is_foreign = fs::path(text_at(span, "file_name")).is_absolute();
  return is_foreign && span.at("expansion").is_object() ? span_in_workspace(span["expansion"].at("span")) : span;
}

/// rustc counts characters.
std::uint32_t byte_column_of(const json& span) {
  const std::string line = span.at("text").empty() ? "" : text_at(span["text"][0], "text");
  const std::uint32_t column = span.at("column_start");
  std::uint32_t characters = 0;
  for (std::uint32_t i = 0; i < line.size(); ++i)
    if (starts_character(line[i]) && ++characters == column) return i + 1;
  return 0;
}

Finding finding_of(const json& message, const fs::path& workspace) {
  Finding finding{.code = code_of(message),
                  .message = text_at(message, "message"),
                  .severity = message.at("level") == "warning" ? Severity::Warning : Severity::Error};
  for (const json& primary : message.at("spans")) {
    if (!primary.at("is_primary")) continue;
    const json& span = span_in_workspace(primary);
    finding.file = fs::weakly_canonical(workspace / text_at(span, "file_name"));
    finding.line = span.at("line_start");
    finding.column = byte_column_of(span);
    if (const std::string label = text_at(primary, "label"); !label.empty()) finding.message += ": " + label;
    break;
  }
  std::ranges::replace(finding.message, '\n', ' ');
  return finding;
}

void add_message(CargoRun& run, const std::string& crate, const json& message, const fs::path& workspace) {
  const std::string level = text_at(message, "level");
  if (level != "warning" && !level.starts_with("error")) return;
  Finding finding = finding_of(message, workspace);
  // A linker's words are in the notes.
  if (finding.file.empty() && finding.severity == Severity::Error) run.ending.output += text_at(message, "rendered");
  run.findings[crate].insert(std::move(finding));
}

void add_artifact(CargoRun& run, const std::string& crate, const json& artifact) {
  const json& kind = artifact.at("target").at("kind").at(0);
  if (kind == "custom-build") return;
  run.built.insert(crate);
  if (const std::string file = text_at(artifact, "executable"); !file.empty())
    run.executables.push_back({crate, artifact.at("profile").at("test"), kind == "lib", file});
}

} // namespace

std::set<Finding> CargoRun::all_findings() const {
  std::set<Finding> all;
  for (const auto& [crate, own] : findings) all.insert(own.begin(), own.end());
  return all;
}

bool CargoRun::has_succeeded() const { return ending.status == 0 && !built.empty() && errors_in(all_findings()) == 0; }

CargoRun read_cargo_output(const Finished& run, const fs::path& workspace) {
  CargoRun read{.ending = {run.status}};
  for (const std::string& line : codegen::lines_of(run.output)) {
    const json said = json::parse(line, nullptr, false);
    const std::string reason = text_at(said, "reason");
    const std::string crate = crate_in(text_at(said, "package_id"));
    if (reason.empty()) read.ending.output += line + '\n';
    if (reason == "compiler-message") add_message(read, crate, said.at("message"), workspace);
    if (reason == "compiler-artifact") add_artifact(read, crate, said);
  }
  return read;
}

} // namespace archec::embassy::tools
