// What a compiler or an analyser says about generated code, before it is traced to the model.
#pragma once

#include "base/findings.hpp"
#include "base/process.hpp"

#include <filesystem>
#include <set>

namespace archec::codegen {

struct Finding {
  std::filesystem::path file; ///< Canonical; empty if the tool names none.
  std::uint32_t line = 0;
  std::uint32_t column = 0; ///< In bytes.
  std::string code;
  std::string message;
  Severity severity = Severity::Warning;

  auto operator<=>(const Finding&) const = default;
};

std::uint64_t errors_in(const std::set<Finding>& findings);

/// `build NAME`, with its counts.
Result build_result(const std::string& name, bool is_built, const std::set<Finding>& findings);
/// For a build that has failed with no error among its findings, perhaps by doing nothing.
Diagnostic build_failure(const std::string& name, const std::string& tool, const Finished& run);

/// A run of a tool that did not do its work, so that its silence means nothing.
struct Breakdown {
  std::string what; ///< "brakes.c: cppcheck ended with status 139"
  std::string output;
};

struct Analysis {
  std::set<Finding> findings;
  std::set<Finding> deviations; ///< What comments in the code suppress.
  std::vector<Breakdown> breakdowns;

  void add(const Analysis& more) {
    findings.insert(more.findings.begin(), more.findings.end());
    deviations.insert(more.deviations.begin(), more.deviations.end());
    breakdowns.insert(breakdowns.end(), more.breakdowns.begin(), more.breakdowns.end());
  }
  /// Findings alone do not fail, but nor are they a pass: someone has to judge them.
  Verdict verdict() const;
  /// "2 findings in " and what it has read, or else why it is incomplete.
  std::string summary(const std::string& read) const;
};

} // namespace archec::codegen
