#include "interfaces.hpp"

#include "base/words.hpp"
#include "choice.hpp"
#include "elaborate/elaborate.hpp"
#include "interfaces/inspection.hpp"

namespace archec::verify {
namespace {

using interfaces::Inspection;

/// One id may have several: a component is elaborated for each system, and for each set of parameters.
struct Question {
  std::string id;
  Location where;
  std::string variant; ///< "with n = 3, "; empty if it has no parameters.
  std::function<Result()> answer;
};

std::string variant_of(const sys::Component& component, const prog::Types& types) {
  std::vector<std::string> values;
  for (const sys::Variable& parameter : component.parameters)
    values.push_back(parameter.name + " = " + types.text_of(parameter.type, parameter.initial));
  return values.empty() ? "" : "with " + listed(values) + ", ";
}

Location place_of_system(const model::Model& model, const std::string& name) {
  for (const model::Unit& unit : model.units)
    for (const model::Component& system : unit.file->systems)
      if (unit.prefix + system.name.text == name) return system.name.where;
  return {};
}

void add_questions(const sys::System& system, Inspection& inspection, const model::Model& model,
                   std::vector<Question>& questions) {
  if (!system.name.empty())
    questions.push_back({"compatible " + system.name, place_of_system(model, system.name), "",
                         [&] { return inspection.compatible({}); }});
  const prog::Types types(system);
  std::set<sys::ComponentId> asked;
  for (const sys::PartId part : system.parts.ids()) {
    if (!asked.insert(system.parts[part].component).second) continue;
    const sys::Component& component = system.component_of(part);
    if (inspection.is_composite(part))
      questions.push_back({"compatible " + component.name, component.where, variant_of(component, types),
                           [&, part] { return inspection.compatible(part); }});
    if (inspection.has_to_refine(part))
      questions.push_back({"refines " + component.name, component.where, variant_of(component, types),
                           [&, part] { return inspection.refines(part); }});
  }
}

int badness(const Result& result) {
  return result.verdict() == Verdict::Fail ? 2 : result.verdict() == Verdict::Pass ? 0 : 1;
}

/// For each id, the worst.
std::vector<Result> answers_to(const std::vector<Question>& questions, const Options& options) {
  std::vector<std::string> ids;
  ids.reserve(questions.size());
  for (const Question& question : questions) ids.push_back(question.id);
  const Choice choice(options, ids);
  std::vector<Result> results;
  for (const Question& question : questions) {
    if (!choice.is_wanted(question.id)) continue;
    Result result = question.answer();
    result.about({}, question.where).set_message(question.variant + result.message());
    const auto earlier = std::ranges::find(results, question.id, &Result::id);
    if (earlier == results.end())
      results.push_back(std::move(result));
    else if (badness(result) > badness(*earlier))
      *earlier = std::move(result);
  }
  return results;
}

} // namespace

void check_interfaces(Step& step) {
  std::vector<const sys::System*> systems = step.workspace.systems(step.findings);
  if (systems.empty())
    return step.findings.add(Result(pass_name, "model", Verdict::Skip, "was not checked, because it has errors"));
  const auto unused = elaborate::elaborate_unused(step.workspace.model(), step.workspace.defined());
  systems.push_back(unused.get());

  std::deque<Inspection> inspections;
  std::vector<Question> questions;
  for (const sys::System* system : systems)
    add_questions(*system, inspections.emplace_back(*system, pass_name), step.workspace.model(), questions);
  std::vector<Result> results = answers_to(questions, step.options);
  if (results.empty())
    results.emplace_back(pass_name, "interfaces", Verdict::NotCheckable,
                         "the model has no system, no composite, and no component with both a machine and a protocol");

  std::vector<Diagnostic> warnings;
  for (const Inspection& inspection : inspections)
    for (const Diagnostic& warning : inspection.warnings())
      if (!step.workspace.allows(warning.code(), warning.where())) warnings.push_back(warning);
  put_in_order(warnings);
  for (Diagnostic& warning : warnings) step.findings.add(std::move(warning));
  for (Result& result : results) {
    for (const auto& [name, count] : result.counts()) step.findings.add_to_stat(name, count);
    step.findings.add(std::move(result));
  }
}

} // namespace archec::verify
