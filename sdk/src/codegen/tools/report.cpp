#include "codegen/tools/report.hpp"

#include "base/encoding.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "codegen/folder.hpp"

#include <fmt/core.h>

namespace archec::codegen {
namespace {

namespace fs = std::filesystem;

Location location_of(const Finding& finding, const SourceFile& file) {
  if (finding.column == 0) return Location(file, finding.line);
  return Location(file, finding.line, count_characters(file.line(finding.line).substr(0, finding.column - 1)) + 1, 1);
}

} // namespace

Report::Report(const Generation& request, std::span<const GeneratedFile> files, Language language)
    : request_(request), language_(language) {
  for (const GeneratedFile& file : files) generated_[fs::weakly_canonical(request.folder / file.path)] = &file;
}

void Report::add(const std::set<Finding>& findings) {
  for (const Finding& finding : findings)
    if (reported_.insert(finding).second) request_.step.findings.add(diagnostic_of(finding));
}

std::string Report::name_of_file(const fs::path& file) const {
  const fs::path inside = file.lexically_relative(fs::weakly_canonical(request_.folder));
  return inside.empty() || *inside.begin() == ".." ? file : (request_.folder / inside).lexically_normal();
}

const Report::Code& Report::code_in(const fs::path& file) {
  const auto [known, is_new] = read_.try_emplace(file);
  if (!is_new) return known->second;
  const std::string text = fs::is_regular_file(file) ? read_own_file(file) : "";
  known->second.text = &request_.step.sources.add(name_of_file(file), from_utf8_or_windows_1252(text));
  if (const auto written = generated_.find(file); written != generated_.end() && is_unedited(*written->second, text))
    known->second.origins = written->second->origins;
  return known->second;
}

Diagnostic Report::diagnostic_of(const Finding& finding) {
  if (finding.file.empty()) return {finding.severity, finding.code, {}, finding.message};
  const Code& code = code_in(finding.file);
  const bool is_mapped = finding.line > 0 && finding.line <= code.origins.size();
  const Origin origin = is_mapped ? code.origins[finding.line - 1]
                                  : Origin{.function = language_.function_around(*code.text, finding.line)};
  const std::string message = fmt::format("{} ({}{})", finding.message, Location(*code.text, finding.line).text(),
                                          origin.function.empty() ? "" : ", in " + origin.function);
  const Location in_code = location_of(finding, *code.text);
  if (origin.where.file().empty()) return {finding.severity, finding.code, in_code, message};
  return Diagnostic(finding.severity, finding.code, origin.where, message)
      .note(in_code, fmt::format("the {} that it became", language_.name));
}

} // namespace archec::codegen
