#include "testing/pictures.hpp"

#include "base/words.hpp"
#include "diagrams/diagrams.hpp"
#include "diagrams/recorder.hpp"
#include "engine/precompiled.hpp"
#include "figures/drawing.hpp"
#include "system/verification.hpp"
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

/// A case's run, with a Recorder where a trace would be.
struct Filmed {
  Filmed(const engine::Precompiled& system, const lower::Script& script, std::optional<Nanoseconds> failure)
      : failed_at(failure), recorder(system.program(), failure ? std::set{*failure} : std::set<Nanoseconds>()),
        image(system.in(script.rig)), run(image, {.trace = &recorder, .print = [](const std::string& /*line*/) {}}) {}

  figures::Chart chart(const sys::Case& test, const std::string& failure) const {
    return recorder.chart(
        fmt::format("The case {} in the simulator{}", test.name, failed_at ? ", up to its failure" : ""), failed_at,
        failure);
  }

  std::optional<Nanoseconds> failed_at;
  diagrams::Recorder recorder;
  engine::Image image;
  simulation::Simulation run;
};

bool breaks_what_it_verifies(const sys::System& system, const sys::Case& test, std::span<const Result> checks) {
  for (std::size_t i = 0; i < checks.size(); ++i)
    if (checks[i].verdict() == Verdict::Fail && verifies(system, test, system.checks[i])) return true;
  return false;
}

} // namespace

figures::Chart chart_of(const engine::Precompiled& system, const lower::Script& script, const Limits& limits,
                        const Outcome& outcome) {
  Filmed filmed(system, script, outcome.result.first());
  CaseRun(*outcome.test, {}, script, filmed.run, limits.most_steps).run();
  return filmed.chart(*outcome.test, outcome.failure);
}

figures::Chart chart_of(const engine::Precompiled& system, const lower::Script& script, const Limits& limits,
                        const sys::Case& test) {
  Filmed filmed(system, script, std::nullopt);
  CaseRun lines(test, {}, script, filmed.run, limits.most_steps);
  if (lines.run() || breaks_what_it_verifies(system.program().system, test, filmed.run.conclude(pass_name)))
    return chart_of(system, script, limits, run_case(system, test, script, limits, {}));
  return filmed.chart(test, {});
}

void report_coverage(const prog::Program& program, std::span<const Measure> measures, Findings& findings) {
  std::vector<Coverage> coverage;
  std::ranges::transform(measures, std::back_inserter(coverage), &Measure::summary);
  findings.set_coverage(std::move(coverage), findings.wants_figures() ? machines_of(program, measures) : Drawings());
}

} // namespace archec::test
