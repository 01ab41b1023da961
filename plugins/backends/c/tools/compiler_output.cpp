#include "compiler_output.hpp"

#include "codegen/tools/toolchain.hpp"

#include <regex>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;

/// The lines that are no quotation of the code. They are cut short, since std::regex takes stack for each character.
std::vector<std::string> spoken_lines(const std::string& output) {
  constexpr std::size_t longest = 4000;
  static const std::regex quotation(R"(^ *\d* \|)");
  std::vector<std::string> lines = codegen::lines_of(output);
  for (std::string& line : lines) line.resize(std::min(line.size(), longest));
  std::erase_if(lines, [](const std::string& line) { return std::regex_search(line, quotation); });
  return lines;
}

/// A speaker is a place in a file, or a program such as `cc1`.
void place(Finding& finding, const std::string& speaker, const fs::path& folder) {
  static const std::regex position(R"((.+?):(\d+)(?::(\d+))?)");
  std::smatch parts;
  if (!std::regex_match(speaker, parts, position) || speaker.starts_with('<')) return;
  finding.file = fs::weakly_canonical(folder / parts.str(1));
  finding.line = codegen::number_in(parts.str(2));
  finding.column = codegen::number_in(parts.str(3));
}

std::optional<Finding> tagged_message(const std::string& line, const fs::path& folder) {
  static const std::regex message(
      R"((?:(.*?): )??(warning|error|fatal error|internal compiler error|note): (.*?)(?: \[([-a-z][^ \]]*)\])?)");
  std::smatch parts;
  if (!std::regex_match(line, parts, message) || parts[2] == "note") return std::nullopt;
  Finding finding{
      .code = parts[4], .message = parts[3], .severity = parts[2] == "warning" ? Severity::Warning : Severity::Error};
  place(finding, parts[1], folder);
  return finding;
}

/// The tag is `-Wformat=` or `-Werror=format=` from gcc, and `-Werror,-Wformat` from clang.
std::string compiler_code(const Finding& finding) {
  static const std::regex flag(R"(-W(?:error=|error,-W)?([^=,]+).*)");
  std::smatch parts;
  if (std::regex_match(finding.code, parts, flag)) return "cc-" + parts.str(1);
  return "cc-" + std::string(name_of(finding.severity));
}

/// GNU ld does not call its errors errors, and names their function on the line before.
std::optional<Finding> linker_message(const std::string& line, std::string& function, const fs::path& folder) {
  static const std::regex linker(R"(^(?:\S*[/-])?ld(?:\.\w+)?: (?:error: )?)");
  static const std::regex heading(R"(: in function .(.*)':$)");
  static const std::regex at_place(R"((.*?)(?::\(\S*\))?: ((?:undefined reference to|multiple definition of) .*))");
  std::smatch parts;
  if (std::regex_search(line, parts, heading)) {
    function = parts[1];
    return std::nullopt;
  }
  Finding finding{.code = "link-error", .message = std::regex_replace(line, linker, ""), .severity = Severity::Error};
  const std::string text = finding.message;
  if (std::regex_match(text, parts, at_place)) {
    place(finding, parts[1], folder);
    finding.message = parts[2];
    if (finding.file.empty())
      finding.message += " (" + parts.str(1) + (function.empty() ? "" : ", in " + function) + ")";
    return finding;
  }
  const bool is_remark = text.starts_with("NOTE: ") || text.find("warning: ") != std::string::npos;
  return text != line && !is_remark ? std::optional(finding) : std::nullopt;
}

bool only_says_that_linking_failed(const Finding& finding) {
  return finding.message.starts_with("ld returned") || finding.message.starts_with("linker command failed");
}

} // namespace

std::vector<Finding> tagged_messages(const std::string& output, const fs::path& folder) {
  std::vector<Finding> findings;
  for (const std::string& line : spoken_lines(output))
    if (std::optional<Finding> finding = tagged_message(line, folder)) findings.push_back(std::move(*finding));
  return findings;
}

std::set<Finding> build_messages(const std::string& output, const fs::path& folder) {
  std::set<Finding> findings;
  std::string function;
  for (const std::string& line : spoken_lines(output)) {
    if (const std::optional<Finding> linked = linker_message(line, function, folder)) {
      findings.insert(*linked);
    } else if (std::optional<Finding> told = tagged_message(line, folder);
               told && !only_says_that_linking_failed(*told)) {
      told->code = compiler_code(*told);
      findings.insert(*told);
    }
  }
  return findings;
}

} // namespace archec::c::tools
