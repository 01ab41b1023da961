#include "chapters.hpp"

#include "arche/write/writers.hpp"
#include "diagrams/runs.hpp"
#include "program/program.hpp"

namespace archec::doc {

namespace {

/// By the case's name: its lines, as Arche writes them.
std::map<std::string, std::string> steps_of_cases(const model::Model& model) {
  std::map<std::string, std::string> steps;
  for (const model::Unit& unit : model.units) {
    const auto add = [&](const std::string& plan, const std::vector<model::Case>& cases) {
      for (const model::Case& test : cases)
        for (const model::CaseStep& step : test.steps) steps[unit.prefix + plan + test.id.text] += arche::text_of(step);
    };
    add("", unit.file->cases);
    for (const model::TestPlan& plan : unit.file->plans) add(plan.id.text + "/", plan.cases);
  }
  return steps;
}

} // namespace

Articles tests_of(const Design& design, Step& step) {
  std::vector<diagrams::CaseChart> charts = diagrams::CaseRuns(design, step.plugins).charts(step.jobs);
  Articles articles;
  std::map<std::string, std::string> steps = steps_of_cases(design.model);
  std::set<std::string> plans;
  for (std::size_t i = 0; i < charts.size(); ++i) {
    const auto& [system, test] = design.cases[i];
    Cells requirements;
    for (const sys::RequirementId id : std::set(test.verifies.begin(), test.verifies.end()))
      requirements.push_back(
          joined({link_to("requirement", system.requirements[id].name), system.requirements[id].title}, " "));
    // A link to a plan leads to its first case.
    const bool starts_plan = !test.plan.empty() && plans.insert(test.plan).second && !system.cases.find(test.plan);
    Markup body =
        starts_plan ? Markup::raw("<span id=\"" + Markup(slug_of("test", test.plan)).html() + "\"></span>") : Markup();
    body += facts({{"Verifies", lines(requirements)}}) + element("pre", steps[test.name]);
    body += charts[i].chart ? figure(std::move(*charts[i].chart)) : prose("It cannot be run: " + charts[i].trouble);
    articles.push_back({slug_of("test", test.name), test.name, test.title, test.where, std::move(body)});
  }
  return articles;
}

Articles failure_modes_of(const Design& design) {
  Articles articles;
  for (const auto& [system, mode] : design.failure_modes) {
    Cells faults;
    for (const sys::Fault& fault : mode.inject) {
      const std::string part = fault.part ? system.parts[fault.part].name : "";
      faults.push_back(
          fault.mode ? link_to("failure-mode", system.failure_modes[fault.mode].name)
                     : code(fault.verb + " " + (fault.port ? prog::port_name(system, fault.part, fault.port) : part)));
    }
    const Markup of =
        mode.of ? link(slug_of("component", system.component_of(mode.of).name), system.parts[mode.of].name) : Markup();
    articles.push_back(
        {slug_of("failure-mode", mode.name), mode.name, mode.title, mode.where,
         facts(
             {{"Of", of}, {"Effect", mode.effect}, {"Injected as", lines(faults)}, {"Does not apply", mode.skipped}})});
  }
  return articles;
}

} // namespace archec::doc
