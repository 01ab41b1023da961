#include "build.hpp"

#include "lint.hpp"

namespace archec::c {

bool build(const Generation& request, std::span<const GeneratedFile> files) {
  Report report(request, files);
  const std::optional<std::vector<Binary>> binaries = compile(request, files, report);
  if (request.lint && binaries) lint(request, *binaries, report);
  if (request.lint && !binaries) skip_lint(request.step.findings);
  return binaries.has_value();
}

} // namespace archec::c
