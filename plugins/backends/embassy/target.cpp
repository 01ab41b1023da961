#include "target.hpp"

#include "library/library.hpp"
#include "tools/build.hpp"
#include "wiring/binaries.hpp"
#include "workspace.hpp"

#include "codegen/unmonitored.hpp"

namespace archec::embassy {

std::vector<GeneratedFile> Embassy::generate(const Generation& request) const {
  const codegen::Lowered lowered(request.program, request.monitors, "Rust");
  Library library(request.program, lowered, request.defensive);
  for (Diagnostic& gap : codegen::what_is_unmonitored(library.deployment, lowered, "model::monitors"))
    request.step.findings.add(std::move(gap));
  for (Diagnostic& doubt : library.deployment.doubts()) request.step.findings.add(std::move(doubt));
  Binaries binaries(library, request.step.plugins);
  std::ranges::move(library.finish(), std::back_inserter(binaries.files));
  return workspace_of(std::move(binaries.files), binaries.folders);
}

void Embassy::try_out(const Generation& request, std::span<const GeneratedFile> files) const {
  if (request.build || request.lint) build(request, files);
}

} // namespace archec::embassy

ARCHEC_PLUGIN(archec::embassy::Embassy)
