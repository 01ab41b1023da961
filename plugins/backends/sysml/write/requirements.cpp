// Requirements, the cases that verify them, and their traces.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using namespace model;

std::vector<std::string> requirements_of(const Scope& scope, const std::vector<Name>& listed, const Name* element) {
  std::vector<std::string> all;
  const auto add = [&](const std::string& requirement) {
    if (std::ranges::count(all, requirement) == 0) all.push_back(requirement);
  };
  for (const Name& id : listed) add(scope.reference(scope.all.directory.requirements, id));
  if (element != nullptr)
    for (const Declared<Requirement>& requirement : scope.all.traces.to(*element)) add(scope.reference(requirement));
  return all;
}

/// An id is a short name, and a title is the name beside it.
Lines titled(const Scope& scope, const char* keyword, const Name& id, const std::string& title, Lines body) {
  const Directory& directory = scope.all.directory;
  const bool is_name = directory.has_name(&title);
  const Lines own = tag(scope, "Named",
                        {{"name", directory.given(&id) == id.text ? "" : spell_string(id.text)},
                         {"title", is_name ? "" : text_setting(title)}});
  return element(is_name ? fmt::format("{} <{}> {}", keyword, scope.name(id), spell_name(title))
                         : fmt::format("{} {}", keyword, scope.name(id)),
                 own + std::move(body), id.where);
}

Lines constraint(const char* keyword, const std::string& formula, Location where, Lines marks = {}) {
  return braces(fmt::format("{} constraint", keyword), std::move(marks) + in_arche(formula, where), where);
}

/// Its first `inherited` conditions are those of the requirement around it, and stand there.
Lines write_requirement(const Scope& scope, const Requirement& requirement, std::size_t inherited) {
  Lines body = comment("doc", requirement.text ? requirement.text->text : "");
  if (!body.empty()) body[0].where = requirement.text->where;
  body += comment("comment", requirement.doc);
  const std::span conditions(requirement.conditions);
  for (const Expr& condition : conditions.subspan(std::min(inherited, conditions.size())))
    body += constraint("assume", syntax::print(condition), condition.where);
  for (const Expr& property : requirement.properties)
    body += constraint("require", syntax::print(property), property.where);
  for (const Sentence& sentence : requirement.sentences)
    body += constraint("require", arche::spell_sentence(sentence), sentence.where);
  for (const Expr& metric : requirement.metrics)
    body += constraint("require", syntax::print(metric), metric.where, mark(scope, "Metric"));
  for (const Requirement& child : requirement.children) body += write_requirement(scope, child, conditions.size());
  return titled(scope, "requirement", requirement.id, requirement.title, std::move(body));
}

Lines write_derivations(const Scope& scope, const std::vector<Requirement>& requirements) {
  Lines lines;
  for (const Requirement& requirement : requirements) {
    const std::string derived = scope.reference(Declared<Requirement>{&requirement, &scope.package});
    for (const std::string& original : requirements_of(scope, requirement.derived_from, nullptr))
      lines += braces(fmt::format("#{} connection", scope.library("derivation")),
                      element(fmt::format("end #{} ::> {}", scope.library("original"), original)) +
                          element(fmt::format("end #{} ::> {}", scope.library("derive"), derived)));
    lines += write_derivations(scope, requirement.children);
  }
  return lines;
}

Lines write_objective(const Scope& scope, const std::vector<Name>& listed, const Name& test) {
  Lines lines;
  for (const std::string& requirement : requirements_of(scope, listed, &test))
    lines += element("verify " + requirement);
  return lines.empty() ? lines : braces("objective", lines);
}

} // namespace

Lines write_satisfy(const Scope& scope, const std::vector<Name>& listed, const Name* element, const std::string& by) {
  Lines lines;
  for (const std::string& requirement : requirements_of(scope, listed, element))
    lines += sysml::element(fmt::format("satisfy {}{}{}", requirement, by.empty() ? "" : " by ", by));
  return lines;
}

Lines write(const Scope& scope, const Requirement& requirement) { return write_requirement(scope, requirement, 0); }

Lines write_traces(const Scope& scope) {
  Lines lines = write_derivations(scope, scope.package.file.requirements);
  for (const auto& [requirement, system, path] : scope.all.traces.in(scope.package).by_parts)
    lines += element(fmt::format("satisfy {} by {}.{}", scope.reference(requirement),
                                 scope.reference(system->name, *system.package), scope.path(path)));
  return lines;
}

Lines write(const Scope& scope, const Case& test) {
  const Lines steps = in_arche([&](codegen::Page& page) {
    if (test.timeout) arche::add_line(page, test.timeout->where, "timeout " + syntax::print(*test.timeout));
    arche::write_all(page, test.steps);
  });
  return titled(scope, "verification", test.id, test.title,
                comment("doc", test.doc) + write_objective(scope, test.verifies, test.id) + steps);
}

Lines write(const Scope& scope, const TestPlan& plan) {
  const Lines own = comment("doc", plan.doc) + mark(scope, "Plan") + write_objective(scope, plan.verifies, plan.id);
  return titled(scope, "verification", plan.id, plan.title, paragraphs({own, write_all(scope, plan.cases)}));
}

} // namespace archec::sysml
