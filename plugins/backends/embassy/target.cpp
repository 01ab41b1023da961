#include "target.hpp"

#include "library/library.hpp"
#include "testing/running.hpp"
#include "testing/suite.hpp"
#include "tools/build.hpp"
#include "wiring/binaries.hpp"
#include "workspace.hpp"

#include "codegen/case_report.hpp"
#include "codegen/unmonitored.hpp"

namespace archec::embassy {

std::vector<GeneratedFile> Embassy::generate(const Generation& request) const {
  const codegen::Lowered lowered(request.program, request.monitors, "Rust");
  const Suite suite(request, lowered);
  Library library(request.program, lowered, request.defensive);
  for (Diagnostic& gap : codegen::what_is_unmonitored(library.deployment, lowered, "model::monitors"))
    request.step.findings.add(std::move(gap));
  for (Diagnostic& doubt : library.deployment.doubts()) request.step.findings.add(std::move(doubt));
  Binaries binaries(library, request.step.plugins);
  suite.add_to(library);
  std::ranges::move(library.finish(), std::back_inserter(binaries.files));
  return workspace_of(std::move(binaries.files), binaries.folders);
}

void Embassy::try_out(const Generation& request, std::span<const GeneratedFile> files) const {
  // It would vouch for code that is no longer there.
  if (request.run) std::filesystem::remove(request.folder / codegen::results_name);
  const bool is_sound = (!request.build && !request.lint) || build(request, files);
  if (is_sound && request.run) run_tests(request, files);
}

void Embassy::rehearse(const Generation& request, codegen::Rehearsal& rehearsal) const {
  const codegen::Lowered lowered(request.program, false, harness.language);
  const Suite suite(request, lowered, &rehearsal);
  Library library(request.program, lowered, false);
  suite.add_to(library);
  make_runs(request, workspace_of(library.finish(), {}), rehearsal);
}

} // namespace archec::embassy

ARCHEC_PLUGIN(archec::embassy::Embassy)
