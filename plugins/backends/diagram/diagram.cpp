#include "diagrams/formats/formats.hpp"
#include "diagrams/runs.hpp"
#include "extension/backend.hpp"

#include <fmt/core.h>

namespace archec::diagrams {
namespace {

using Files = std::vector<GeneratedFile>;

void add_structure(const Design& design, Files& files) {
  if (!design.components.empty()) add_files("block", block_diagram(design), files);
  for (const sys::System* system : design.systems)
    if (!system->parts.empty())
      add_files(slug_of("internal-block", system->name), internal_block_diagram(*system), files);
  for (const auto& [system, part] : design.composites) {
    const std::string& name = system.components[part.component].name;
    const bool is_a_systems = std::ranges::count(design.systems, name, &sys::System::name) > 0;
    add_files(slug_of(is_a_systems ? "internal-block.component" : "internal-block", name),
              internal_block_diagram(system, system.parts.find(part.name)), files);
  }
}

void add_behaviour(const Design& design, Files& files) {
  for (const auto& [system, component] : design.components) {
    if (has_states(component))
      add_files(slug_of("state-machine", component.name), machine_diagram(system, component), files);
    if (component.protocol)
      add_files(slug_of("sequence-protocol", component.name), protocol_diagram(system, component), files);
  }
}

void add_requirements(const Design& design, Files& files) {
  std::size_t page = 0;
  for (const Graph& graph : requirement_diagrams(design))
    add_files(slug_of("requirement", ++page > 1 ? std::to_string(page) : ""), graph, files);
}

void add_cases(const Design& design, Step& step, Files& files) {
  const std::vector<CaseChart> charts = CaseRuns(design, step.plugins).charts(step.jobs);
  for (std::size_t i = 0; i < charts.size(); ++i) {
    const sys::Case& test = design.cases[i].element;
    if (const std::optional<Chart>& chart = charts[i].chart)
      add_files(slug_of("sequence-case", test.name), *chart, files);
    else
      step.findings.add(
          {Severity::Warning, "not-drawn", test.where,
           fmt::format("`{}` has no sequence diagram, since it cannot be run: {}", test.name, charts[i].trouble)});
  }
}

class Diagrams final : public ModelBackend {
public:
  std::vector<GeneratedFile> translate(Step& step) const override {
    const Design design(step.workspace);
    Files files;
    add_structure(design, files);
    add_behaviour(design, files);
    add_requirements(design, files);
    add_cases(design, step, files);
    if (files.empty())
      step.findings.add(
          {Severity::Warning, "nothing-to-write", {}, "the model has no component or requirement to draw"});
    add_svg_files(files, step.findings);
    return files;
  }

  void load_needs(Step& step) const override {
    const Design design(step.workspace);
    const CaseRuns loaded(design, step.plugins);
  }
};

} // namespace
} // namespace archec::diagrams

ARCHEC_PLUGIN(archec::diagrams::Diagrams)
