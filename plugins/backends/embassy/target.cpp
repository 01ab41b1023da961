#include "target.hpp"

#include "library/library.hpp"
#include "tools/build.hpp"
#include "workspace.hpp"

#include "codegen/unmonitored.hpp"

namespace archec::embassy {

std::vector<GeneratedFile> Embassy::generate(const Generation& request) const {
  const codegen::Lowered lowered(request.program, request.monitors, "Rust");
  Library library(request.program, lowered, request.defensive);
  for (Diagnostic& gap : codegen::what_is_unmonitored(library.deployment, lowered, "model::monitors"))
    request.step.findings.add(std::move(gap));
  return workspace_of(library.finish(), {});
}

void Embassy::try_out(const Generation& request, std::span<const GeneratedFile> files) const {
  if (request.build || request.lint) build(request, files);
}

} // namespace archec::embassy

ARCHEC_PLUGIN(archec::embassy::Embassy)
