#include "tools/build.hpp"

#include "tools/clippy.hpp"
#include "tools/compile.hpp"

namespace archec::embassy {

bool build(const Generation& request, std::span<const GeneratedFile> files) {
  Findings& findings = request.step.findings;
  codegen::Report report = tools::report_on(request, files);
  tools::Compilation compilation(findings, report);
  const tools::Cargo cargo(request);
  if (compilation.build_for_host(cargo)) {
    const tools::CortexM cortex_m(cargo);
    if (compilation.check_for(cortex_m)) {
      if (request.lint) tools::lint(cargo, cortex_m, findings, report);
      return true;
    }
  }
  if (request.lint) tools::skip_lint(findings);
  return false;
}

} // namespace archec::embassy
