#include "codegen/tools/finding.hpp"

#include "base/words.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>

namespace archec::codegen {

std::uint64_t errors_in(const std::set<Finding>& findings) {
  return static_cast<std::uint64_t>(std::ranges::count(findings, Severity::Error, &Finding::severity));
}

Result build_result(const std::string& name, bool is_built, const std::set<Finding>& findings) {
  const std::uint64_t errors = errors_in(findings);
  const std::uint64_t warnings = findings.size() - errors;
  Result result("gen", "build " + name, is_built ? Verdict::Pass : Verdict::Fail,
                is_built ? "built, with " + (warnings == 0 ? "no warning" : counted(warnings, "warning"))
                         : "was not built" + (errors == 0 ? "" : ": " + counted(errors, "error")));
  return result.set_count("errors", errors).set_count("warnings", warnings);
}

Diagnostic build_failure(const std::string& name, const std::string& tool, const Finished& run) {
  const std::string ending = run.status == 0 ? "compiled nothing" : ending_of(run);
  return {Severity::Error, "build-failed", {}, fmt::format("{} was not built: `{}` {}", name, tool, ending)};
}

Verdict Analysis::verdict() const {
  if (!breakdowns.empty()) return Verdict::Error;
  return findings.empty() ? Verdict::Pass : Verdict::Inconclusive;
}

std::string Analysis::summary(const std::string& read) const {
  if (breakdowns.empty())
    return fmt::format("{} in {}", findings.empty() ? "no finding" : counted(findings.size(), "finding"), read);
  const std::size_t others = breakdowns.size() - 1;
  return fmt::format("is incomplete: {}{}", breakdowns.front().what,
                     others == 0 ? "" : fmt::format(" (and {} more)", others));
}

} // namespace archec::codegen
