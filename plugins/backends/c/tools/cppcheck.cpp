#include "cppcheck.hpp"

#include "base/output_file.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"
#include "codegen/tools/toolchain.hpp"

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>
#include <regex>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;

/// Marks the path of a source's copy, of which a dump spells only plain ASCII faithfully.
constexpr std::string_view copy_folder = "archec-copy";

/// With these, cppcheck says that it gave up on some of the code. It ends with status 0 all the same.
constexpr std::array<std::string_view, 9> surrenders{"syntaxError",   "unknownMacro",  "internalAstError",
                                                     "internalError", "cppcheckError", "preprocessorErrorDirective",
                                                     "cppcheckLimit", "unhandledChar", "noValidConfiguration"};
/// Any other information may tell of code that it has not seen, or has not followed to its end.
constexpr std::array<std::string_view, 4> small_talk{"missingIncludeSystem", "unmatchedSuppression", "checkersReport",
                                                     "purgedConfiguration"};

/// A dump is written beside its source, so cppcheck is given a copy. That lies as deep in the scratch folder as the
/// source does in the file system, so that no `#include "../x.h"` finds another program's temporary file.
fs::path copy_of(const Source& source, const fs::path& scratch) {
  fs::path copy = scratch / copy_folder;
  for (auto depth = std::distance(source.file.begin(), source.file.end()); depth > 2; --depth) copy /= "_";
  copy /= source.file.filename();
  write_file(copy, read_own_file(source.file));
  return copy;
}

std::vector<std::string> command_for(const fs::path& program, const Source& source, const fs::path& copy,
                                     std::span<const std::string> flags) {
  std::vector<std::string> words{program, "--quiet", "--dump", "--std=c99", "--inline-suppr",
                                 "--enable=warning,style,performance,portability,information",
                                 "--template=finding\t{file}\t{line}\t{column}\t{severity}\t{id}\t{message}",
                                 // Each configuration, but for the one that differs only in a pragma.
                                 "--force", "-U__clang__",
                                 "-I" + (source.name.has_parent_path() ? source.name.parent_path().string() : ".")};
  words.insert(words.end(), flags.begin(), flags.end());
  words.push_back(copy);
  return words;
}

std::string attribute(const std::string& element, const std::string& name) {
  std::smatch value;
  return std::regex_search(element, value, std::regex(" " + name + "=\"([^\"]*)\"")) ? value.str(1) : "";
}

/// Gives whether it holds any code: after an `#error` it has none, and cppcheck may say nothing.
bool read_dump(Dump& dump) {
  const std::string text = fs::is_regular_file(dump.path) ? read_own_file(dump.path) : "";
  const std::size_t code = text.find("<dump cfg=");
  for (std::size_t at = text.find("<suppression "); at < text.size(); at = text.find("<suppression ", at + 1)) {
    const std::string element = text.substr(at, text.find('>', at) - at);
    dump.suppressions.push_back({.file = dump.file_named(attribute(element, "fileName")),
                                 .line = codegen::number_in(attribute(element, "lineNumber")),
                                 .id = attribute(element, "errorId")});
  }
  return code != std::string::npos && text.find("</dumps>", code) != std::string::npos;
}

Finding deviation_of(const fs::path& file, std::uint32_t line, const std::string& id) {
  return {.file = file, .line = line, .code = "cppcheck-" + id};
}

/// Gives whether the line is understood, and cppcheck went on.
bool read_finding(const std::string& line, const Dump& dump, Analysis& analysis) {
  std::vector<std::string> fields;
  boost::split(fields, line, [](char c) { return c == '\t'; });
  if (fields.size() < 7 || fields[0] != "finding") return line.empty();
  const std::string& id = fields[5];
  Finding finding{dump.file_named(fields[1]), codegen::number_in(fields[2]), codegen::number_in(fields[3]),
                  "cppcheck-" + id, fields[6]};
  const bool has_given_up = std::ranges::count(surrenders, id) > 0;
  if (id == "unmatchedSuppression")
    analysis.deviations.erase(deviation_of(finding.file, finding.line, fields[6].substr(fields[6].rfind(' ') + 1)));
  if (has_given_up || fields[4] != "information" || std::ranges::count(small_talk, id) == 0)
    analysis.findings.insert(std::move(finding));
  return !has_given_up;
}

} // namespace

std::vector<std::string> thorough_flags_of(const fs::path& program) {
  const std::string flag = "--check-level=exhaustive";
  if (codegen::run_tool({program, flag, "--version"}, {}).status != 0) return {};
  return {flag};
}

fs::path Dump::file_named(const std::string& name) const {
  const bool is_source = name.empty() || name == "nofile" || name.find(copy_folder) != std::string::npos;
  return is_source ? source.file : fs::weakly_canonical(source.folder / name);
}

Cppchecked run_cppcheck(const fs::path& program, const Source& source, std::span<const std::string> flags,
                        const fs::path& scratch) {
  const fs::path copy = copy_of(source, scratch);
  const Finished run = codegen::run_tool(command_for(program, source, copy, flags), source.folder);
  Dump dump{.source = source, .path = copy.string() + ".dump"};
  bool is_understood = read_dump(dump);
  Analysis analysis;
  for (const Suppression& comment : dump.suppressions)
    if (!comment.id.starts_with("misra"))
      analysis.deviations.insert(deviation_of(comment.file, comment.line, comment.id));
  std::string chatter;
  for (const std::string& line : codegen::lines_of(run.output)) {
    is_understood = read_finding(line, dump, analysis) && is_understood;
    if (!line.starts_with("finding\t")) chatter += line + '\n';
  }
  if (run.status == 0 && is_understood) return {std::move(analysis), std::move(dump)};
  const std::string how = run.status == 0 ? "could not analyse it" : codegen::ending_of(run);
  analysis.breakdowns.push_back({fmt::format("{}: cppcheck {}", source.file.filename().string(), how), chatter});
  return {std::move(analysis), std::nullopt};
}

} // namespace archec::c::tools
