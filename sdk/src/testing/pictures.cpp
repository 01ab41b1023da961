#include "testing/pictures.hpp"

#include "base/words.hpp"
#include "diagrams/diagrams.hpp"
#include "diagrams/recorder.hpp"
#include "figures/drawing.hpp"
#include "testing/case_run.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

using HitsByName = std::map<std::pair<std::string, std::string>, std::uint64_t>;

diagrams::Reach reach_of(const prog::Program& program, const prog::Component& component, const HitsByName& hits) {
  const auto hits_of = [&](const char* kind, const std::string& name) {
    const auto found = hits.find({kind, name});
    return found != hits.end() ? std::optional(found->second) : std::nullopt;
  };
  const sys::Machine& machine = program.system.components[component.element].machine;
  const std::string owner = owner_of(program.system, component.name);
  diagrams::Reach reach;
  for (const sys::State& state : machine.states) reach.states.push_back(hits_of("states", item_name(owner, state)));
  for (std::size_t i = 0; i < machine.transitions.size(); ++i)
    reach.transitions.push_back(hits_of("transitions", item_name(owner, component.transitions[i])));
  return reach;
}

/// Its counts are sums over all parts of that name, whatever their parameters.
std::string whose(const sys::System& system, sys::ComponentId variant, bool is_another) {
  std::vector<std::string> all;
  std::vector<std::string> own;
  for (const sys::Part& part : system.parts) {
    if (system.components[part.component].name == system.components[variant].name) all.push_back(part.name);
    if (part.component == variant) own.push_back(part.name);
  }
  return (is_another ? " as it is in " + some_of(own) : "") + (all.size() > 1 ? ", counted over " + some_of(all) : "");
}

Drawings machines_of(const prog::Program& program, std::span<const Measure> measures) {
  HitsByName hits;
  for (const Measure& measure : measures)
    for (const Item& item : measure.items) hits[{measure.of, item.name}] = item.hits;
  Drawings drawings;
  std::set<std::string> names;
  std::set<std::tuple<std::string, std::size_t, std::size_t>> drawn; // Parameters may give variants other states.
  for (const std::optional<prog::Component>& component : program.components) {
    if (!component) continue;
    const sys::Component& written = program.system.components[component->element];
    const sys::Machine& machine = written.machine;
    if (!diagrams::has_states(written) ||
        !drawn.emplace(written.name, machine.states.size(), machine.transitions.size()).second)
      continue;
    figures::Graph graph = diagrams::machine_diagram(program.system, written, reach_of(program, *component, hits));
    graph.caption += whose(program.system, component->element, !names.insert(written.name).second);
    drawings.push_back(figures::drawing_of(std::move(graph)));
  }
  return drawings;
}

} // namespace

figures::Chart chart_of(const prog::Program& program, const lower::Script& script, const Limits& limits,
                        const Outcome& outcome) {
  const std::optional<Nanoseconds> failed_at = outcome.result.first();
  diagrams::Recorder recorder(program, failed_at ? std::set{*failed_at} : std::set<Nanoseconds>());
  const engine::Image image = engine::compile(program, script.rig);
  simulation::Simulation run(image, {.trace = &recorder, .print = [](const std::string& /*line*/) {}});
  CaseRun(*outcome.test, {}, script, run, limits.most_steps).run();
  return recorder.chart(
      fmt::format("The case {} in the simulator{}", outcome.test->name, failed_at ? ", up to its failure" : ""),
      failed_at, outcome.failure);
}

void report_coverage(const prog::Program& program, std::span<const Measure> measures, Findings& findings) {
  std::vector<Coverage> coverage;
  std::ranges::transform(measures, std::back_inserter(coverage), &Measure::summary);
  findings.set_coverage(std::move(coverage), findings.wants_figures() ? machines_of(program, measures) : Drawings());
}

} // namespace archec::test
