#include "firmware/firmware.hpp"

namespace archec::c {

Lowered::Lowered(prog::Program& program, bool monitors) : checksums(lower_checksums(program)), readers(program, false) {
  if (monitors) checks = codegen::watch_checks(program.system, readers);
}

Firmware::Firmware(prog::Program& program, const Lowered& all, bool defensive)
    : lowered(all), deployment(program), project(program, defensive), functions(project),
      modules(project, functions, deployment.outlets()), codecs(project) {
  for (const auto& [component, module] : modules.all()) output.add(module->files());
  if (defensive) output.add(inputs.emplace(project, codecs, deployment.ways()).files());
  if (lowered.checks)
    output.add(monitors.emplace(project, functions, modules, lowered.readers, *lowered.checks).files());
}

void Firmware::add_shared_files() {
  output.add(codecs.source(functions, lowered.checksums));
  output.add(functions.files());
  output.add(codecs.header(output.mentions("arche_message_t") || output.mentions("ARCHE_MSG_")));
}

} // namespace archec::c
