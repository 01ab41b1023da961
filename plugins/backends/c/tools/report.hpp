// Turns findings in C into diagnostics at the model's lines.
#pragma once

#include "finding.hpp"

#include "extension/backend.hpp"

namespace archec::c::tools {

class Report {
public:
  Report(const Generation& request, std::span<const GeneratedFile> files);

  /// Leaves out those that it has had before, since several binaries may compile one file.
  void add(const std::set<Finding>& findings);
  /// As the user would type it.
  std::string name_of_file(const std::filesystem::path& file) const;

private:
  /// A file as the tools have read it.
  struct Code {
    const SourceFile* text = nullptr;
    std::span<const Origin> origins; ///< None if it has no map, or has been edited.
  };

  const Code& code_in(const std::filesystem::path& file);
  Diagnostic diagnostic_of(const Finding& finding);

  const Generation& request_;
  std::map<std::filesystem::path, const GeneratedFile*> generated_;
  std::map<std::filesystem::path, Code> read_;
  std::set<Finding> reported_;
};

/// The end of a tool's output, for a result's details.
std::vector<std::string> last_lines(const std::string& output);

} // namespace archec::c::tools
