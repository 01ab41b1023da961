#include "diagrams/diagrams.hpp"

#include "tracing/elements.hpp"

#include <fmt/core.h>

namespace archec::diagrams {
namespace {

using Relation = Graph::Edge::Kind;

constexpr std::size_t requirements_a_page = 24;

/// The cases that name a requirement; a plan stands for its cases if all of them do.
std::map<std::string, std::vector<std::string>> tests_by_requirement(const Design& design) {
  std::map<std::string, std::size_t> plan_sizes;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> by_plan;
  for (const auto& [system, test] : design.cases) {
    ++plan_sizes[test.plan];
    for (const sys::RequirementId id : std::set(test.verifies.begin(), test.verifies.end()))
      by_plan[{system.requirements[id].name, test.plan}].push_back(test.name);
  }
  std::map<std::string, std::vector<std::string>> tests;
  for (const auto& [key, cases] : by_plan) {
    const auto& [requirement, plan] = key;
    if (!plan.empty() && cases.size() > 1 && cases.size() == plan_sizes[plan])
      tests[requirement].push_back(plan);
    else
      std::ranges::copy(cases, std::back_inserter(tests[requirement]));
  }
  return tests;
}

class Sheet {
public:
  void add(const Design& design, const sys::System& system, const sys::Requirement& requirement,
           const std::vector<std::string>& tests) {
    const std::size_t own = node_for("requirement", requirement.name, slug_of("requirement", requirement.name));
    std::vector<std::string> lines = design.statements_of(requirement.name);
    lines.insert(lines.begin(), {requirement.title, requirement.text});
    for (std::string& line : lines)
      if (!line.empty()) graph.nodes[own].lines.push_back({std::move(line)});

    const auto other = [&](sys::RequirementId id) {
      return node_for("requirement", system.requirements[id].name,
                      slug_of("requirement", system.requirements[id].name));
    };
    if (requirement.parent) graph.edges.push_back({other(requirement.parent), own, Relation::Containment});
    for (const sys::RequirementId source : requirement.derived_from)
      graph.edges.push_back({other(source), own, Relation::Derivation, {"«deriveReqt»"}});
    for (const sys::Element& element : requirement.satisfied_by)
      graph.edges.push_back(
          {own,
           node_for(tracing::noun_for(element.kind), tracing::name_of(system, element), anchor_of(system, element)),
           Relation::Satisfaction,
           {"«satisfy»"}});
    for (const std::string& test : tests)
      graph.edges.push_back(
          {own, node_for("testCase", test, slug_of("test", test)), Relation::Verification, {"«verify»"}});
    ++size;
  }

  Graph graph{.kind = Graph::Kind::Requirements,
              .caption = "The requirements, what satisfies them, and what verifies them"};
  std::size_t size = 0;

private:
  std::size_t node_for(const std::string& stereotype, const std::string& name, std::string anchor) {
    const auto [known, is_new] = nodes_.try_emplace({stereotype, name});
    if (is_new) known->second = graph.add({.title = name, .stereotype = stereotype, .anchor = std::move(anchor)});
    return known->second;
  }

  std::map<std::pair<std::string, std::string>, std::size_t> nodes_;
};

} // namespace

std::string anchor_of(const sys::System& system, const sys::Element& element) {
  if (element.kind == sys::Element::Kind::Message) return slug_of("message", element.name);
  if (const sys::PartId part = system.parts.find(element.name); part && element.kind == sys::Element::Kind::Part)
    return slug_of("component", system.component_of(part).name);
  // Its name starts with that of its component or its part, and either may have dots of its own.
  for (std::string owner = element.name;; owner.resize(owner.rfind('.'))) {
    if (system.components.find(owner)) return slug_of("component", owner);
    if (const sys::PartId part = system.parts.find(owner)) return slug_of("component", system.component_of(part).name);
    if (owner == system.name) return slug_of("system", owner);
    if (owner.find('.') == std::string::npos) return {};
  }
}

std::vector<Graph> requirement_diagrams(const Design& design) {
  std::map<std::string, std::vector<std::string>> tests = tests_by_requirement(design);
  std::vector<Sheet> sheets;
  for (const auto& [system, check] : design.checks) {
    if (check.kind != sys::Check::Kind::Requirement) continue;
    const sys::Requirement& requirement = system.requirements[system.requirements.find(check.id)];
    // A family stays together unless it is very large.
    if (sheets.empty() || sheets.back().size >= requirements_a_page * (requirement.parent ? 2 : 1))
      sheets.emplace_back();
    sheets.back().add(design, system, requirement, tests[check.id]);
  }
  std::vector<Graph> graphs;
  for (Sheet& sheet : sheets) {
    if (sheets.size() > 1) sheet.graph.caption += fmt::format(" ({} of {})", graphs.size() + 1, sheets.size());
    graphs.push_back(std::move(sheet.graph));
  }
  return graphs;
}

} // namespace archec::diagrams
