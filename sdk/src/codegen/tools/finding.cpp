#include "codegen/tools/finding.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::codegen {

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
