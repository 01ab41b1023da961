#include "build.hpp"

#include "lint.hpp"

namespace archec::c {

bool build(const Generation& request, std::span<const GeneratedFile> files) {
  codegen::Report report = tools::report_on(request, files);
  const std::optional<std::vector<tools::Binary>> binaries = tools::compile(request, files, report);
  if (request.lint && binaries) tools::lint(request, *binaries, report);
  if (request.lint && !binaries) tools::skip_lint(request.step.findings);
  return binaries.has_value();
}

} // namespace archec::c
