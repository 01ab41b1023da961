#include "clang_tidy.hpp"

#include "compiler_output.hpp"

#include "base/output_file.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>
#include <regex>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;

/// docs/c-lint.md gives the reason for each check that is left out.
constexpr const char* default_configuration =
    "--config={HeaderFilterRegex: '.*', Checks: '-*,bugprone-*,cert-*,clang-analyzer-*,performance-*,"
    "-bugprone-easily-swappable-parameters,"
    "-clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling'}";

/// A run with no finding only counts the warnings that it has left out, in system headers and under NOLINT.
bool says_nothing(const std::string& output) {
  static const std::regex count(R"((\d{1,9} warnings? generated\.)?)");
  return std::ranges::all_of(codegen::lines_of(output),
                             [](const std::string& line) { return std::regex_match(line, count); });
}

} // namespace

fs::path own_tidy_configuration(const fs::path& folder) {
  for (const fs::path& file : {folder / ".clang-tidy", (folder / "../.clang-tidy").lexically_normal()})
    if (fs::exists(file)) return file;
  return {};
}

Analysis run_clang_tidy(const fs::path& program, const Source& source, std::span<const std::string> flags,
                        const fs::path& configuration) {
  // With no warning made an error, a status other than 0 always means that it could not do its work.
  std::vector<std::string> words{
      program,     configuration.empty() ? default_configuration : "--config-file=" + configuration.string(),
      "--quiet",   "--warnings-as-errors=-*",
      source.name, "--",
      "-std=c99"};
  words.insert(words.end(), flags.begin(), flags.end());
  const Finished run = codegen::run_tool(words, source.folder);
  Analysis analysis;
  bool has_errors = false;
  for (Finding& finding : tagged_messages(run.output, source.folder)) {
    has_errors = has_errors || finding.severity == Severity::Error;
    // A check's aliases follow its name.
    finding.code = finding.code.empty() ? "clang-tidy" : finding.code.substr(0, finding.code.find(','));
    finding.severity = Severity::Warning;
    analysis.findings.insert(std::move(finding));
  }
  const auto break_down = [&](const std::string& how) {
    analysis.breakdowns.push_back({fmt::format("{}: clang-tidy {}", source.file.filename().string(), how), run.output});
  };
  if (has_errors)
    break_down("could not analyse it");
  else if (run.status != 0)
    break_down(codegen::ending_of(run));
  else if (analysis.findings.empty() && !says_nothing(run.output))
    break_down("said what is not understood");
  return analysis;
}

bool finds_a_planted_fault(const fs::path& program, const fs::path& scratch) {
  const Source planted{scratch, "planted.c", scratch / "planted.c"};
  write_file(planted.file, "int planted(int x) { return x ? 1 : 1; }\n");
  return std::ranges::count(run_clang_tidy(program, planted, {}, {}).findings, "bugprone-branch-clone",
                            &Finding::code) > 0;
}

} // namespace archec::c::tools
