#include "firmware/firmware.hpp"

namespace archec::c {

Firmware::Firmware(prog::Program& program, const Lowered& all, Purpose purpose)
    : lowered(all), deployment(program), project(program, purpose == Purpose::DefensiveProduct), functions(project),
      modules(project, functions, deployment.outlets()), codecs(project) {
  for (const auto& [component, module] : modules.all()) output.add(module->files());
  if (purpose == Purpose::Tests) copies.emplace(project, Functions::Kind::Copies);
  if (project.is_defensive) output.add(inputs.emplace(project, codecs, deployment.ways()).files());
  if (lowered.checks)
    output.add(monitors.emplace(project, functions_of_formulas(), modules, lowered.readers, *lowered.checks).files());
}

void Firmware::add_shared_files() {
  output.add(codecs.source(functions, lowered.checksums));
  output.add(functions.files());
  if (copies) output.add(copies->files());
  output.add(codecs.header(output.mentions("arche_message_t") || output.mentions("ARCHE_MSG_")));
}

} // namespace archec::c
