// The findings of `check`, for each file that the editor should show them in.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

struct Problem {
  Span span;
  Severity severity = Severity::Error;
  std::string code;
  std::string message;
  std::vector<std::pair<Place, std::string>> notes;

  bool operator==(const Problem&) const = default;
};

struct FileReport {
  std::optional<std::int64_t> version; ///< Of a file that is open.
  std::vector<Problem> problems;

  bool operator==(const FileReport&) const = default;
};

using Reports = std::map<std::string, FileReport>;

/// By URI: every open file, and the others of their models in which something was found.
Reports reports_on(Project& project);

} // namespace archec::lsp
