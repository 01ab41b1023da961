// Turns findings in generated code into diagnostics at the model's lines.
#pragma once

#include "codegen/tools/finding.hpp"

#include "base/source.hpp"
#include "extension/backend.hpp"

namespace archec::codegen {

/// That of the generated code.
struct Language {
  std::string_view name;
  /// The name of the function that a line of a file with no map is in; empty if it is in none.
  std::string (*function_around)(const SourceFile& file, std::uint32_t line);
};

class Report {
public:
  Report(const Generation& request, std::span<const GeneratedFile> files, Language language);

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
  Language language_;
  std::map<std::filesystem::path, const GeneratedFile*> generated_;
  std::map<std::filesystem::path, Code> read_;
  std::set<Finding> reported_;
};

} // namespace archec::codegen
