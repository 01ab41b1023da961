#include "chapters.hpp"

#include "base/parallel.hpp"
#include "meaning/meaning.hpp"
#include "system/logic.hpp"
#include "system/verification.hpp"
#include "testing/outcome.hpp"
#include "tracing/elements.hpp"

#include <fmt/core.h>

namespace archec::doc {
namespace {

Markup gap(const char* words) { return element("span", words, "gap"); }

Markup meaning_of(const sys::System& system, const sys::Check& check) {
  if (!check.skipped.empty()) return element("p", gap("It does not apply:") + " " + check.skipped);
  if (check.properties.empty()) return element("p", gap("It cannot be checked:") + " " + check.not_checkable);
  const meaning::Meaning told = meaning::meaning_of(system, check);
  Markup legend;
  for (std::size_t i = 0; i < told.atoms.size(); ++i)
    legend += element("dt", meaning::letter_of(i)) +
              element("dd", code(told.atoms[i].text) +
                                element("span", told.atoms[i].is_event() ? " event" : " condition", "faint"));
  Markup all = element("p", told.sentence, "sentence") + element("dl", legend, "legend");
  for (const std::string& remark : told.remarks) all += prose(remark);
  Markup timelines;
  for (const meaning::Illustration& illustration : told.illustrations) {
    Markup one = illustration.picture ? figure(plot_of(*illustration.picture, told.atoms)) : Markup();
    for (const std::string& remark : illustration.remarks) one += prose(remark);
    timelines += element("div", one);
  }
  return all + element("div", timelines, "timelines");
}

/// By requirement: those that point to it.
struct Offspring {
  explicit Offspring(const Design& design) {
    const sys::System& system = *design.systems[0];
    for (const sys::Requirement& requirement : system.requirements) {
      if (requirement.parent)
        inside[system.requirements[requirement.parent].name].push_back(link_to("requirement", requirement.name));
      for (const sys::RequirementId id : requirement.derived_from)
        derived[system.requirements[id].name].push_back(link_to("requirement", requirement.name));
    }
    std::map<const sys::Case*, std::vector<std::string>> verified;
    for (const sys::System* holder : design.systems) {
      const std::vector<std::vector<sys::CaseId>> verifying = sys::verifying_cases(*holder);
      for (const sys::RequirementId id : holder->requirements.ids())
        for (const sys::CaseId test : verifying[id.index()])
          verified[&holder->cases[test]].push_back(holder->requirements[id].name);
    }
    for (const auto& [holder, test] : design.cases)
      for (const std::string& id : verified[&test])
        cases[id].push_back(link_to("test", test.name) + " " + element("span", test.title, "faint"));
  }

  static Markup of(const std::map<std::string, Cells>& all, const std::string& id) {
    return all.contains(id) ? joined(all.at(id)) : Markup();
  }

  std::map<std::string, Cells> inside;
  std::map<std::string, Cells> derived;
  std::map<std::string, Cells> cases;
};

Markup relations_of(const sys::System& system, const sys::Check& check, const Offspring& offspring) {
  const sys::Requirement& requirement = system.requirements[system.requirements.find(check.id)];
  Cells elements;
  for (const sys::Element& each : requirement.satisfied_by)
    elements.push_back(link(diagrams::anchor_of(system, each), tracing::name_of(system, each)) + " " +
                       element("span", tracing::noun_for(each.kind), "faint"));
  Cells sources;
  for (const sys::RequirementId id : requirement.derived_from)
    sources.push_back(link_to("requirement", system.requirements[id].name));
  return facts(
      {{"Satisfied by", elements.empty() ? gap("nothing") : lines(elements)},
       {"Verified by", offspring.cases.contains(check.id) ? lines(offspring.cases.at(check.id)) : gap("no case")},
       {"Part of",
        requirement.parent ? link_to("requirement", system.requirements[requirement.parent].name) : Markup()},
       {"Contains", Offspring::of(offspring.inside, check.id)},
       {"Derived from", joined(sources)},
       {"Gives rise to", Offspring::of(offspring.derived, check.id)}});
}

/// The others have their articles, and would only take up room.
diagrams::Graph only_related(const diagrams::Graph& whole) {
  diagrams::Graph graph{whole.kind, whole.caption + ". Those with no such relation are left out", {}, whole.edges};
  std::map<std::size_t, std::size_t> numbers;
  for (diagrams::Graph::Edge& edge : graph.edges)
    for (std::size_t* end : {&edge.from, &edge.to}) {
      const auto [number, is_new] = numbers.try_emplace(*end, graph.nodes.size());
      if (is_new) graph.add(whole.nodes[*end]);
      *end = number->second;
    }
  return graph;
}

Article article_of(const Design& design, const sys::System& system, const sys::Check& check,
                   const Offspring& offspring) {
  const sys::RequirementId id =
      check.kind == sys::Check::Kind::Requirement ? system.requirements.find(check.id) : sys::RequirementId();
  Markup body =
      id ? prose(system.requirements[id].doc) + element("blockquote", system.requirements[id].text, "text") : Markup();
  std::string statements;
  for (const std::string& statement : design.statements_of(check.id)) statements += statement + "\n";
  body += element("pre", statements) + part("Meaning", meaning_of(system, check));
  body += part("Traces", (id ? relations_of(system, check, offspring) : Markup()) +
                             facts({{"Messages", links_to(system, messages_in(system, check))}}));
  return {slug_of("requirement", check.id), check.id, check.title, check.where, std::move(body)};
}

} // namespace

std::vector<sys::MessageId> messages_in(const sys::System& system, const sys::Check& check) {
  std::set<sys::MessageId> messages;
  for (const sys::Property& property : check.properties)
    for (const sys::ObservableId id : observables_of(property))
      if (system.observables[id].message) messages.insert(system.observables[id].message);
  return {messages.begin(), messages.end()};
}

Articles requirements_of(const Design& design, unsigned jobs) {
  std::vector<const diagrams::In<sys::Check>*> checks;
  for (const auto& check : design.checks)
    if (check.element.kind <= sys::Check::Kind::Chain) checks.push_back(&check);
  const Offspring offspring(design);
  Articles articles(checks.size());
  for_each_in_parallel(checks.size(), jobs, [&](std::size_t i) {
    articles[i] = article_of(design, checks[i]->system, checks[i]->element, offspring);
  });

  Markup overview;
  for (const diagrams::Graph& graph : diagrams::requirement_diagrams(design))
    if (!graph.edges.empty()) overview += figure(only_related(graph));
  if (!overview.empty()) articles.push_back({"requirements", "Requirement diagram", "", {}, std::move(overview)});
  return articles;
}

std::map<std::string, Markup> satisfied_in(const Design& design) {
  std::map<std::string, Markup> all;
  for (const auto& [system, check] : design.checks) {
    if (check.kind != sys::Check::Kind::Requirement) continue;
    for (const sys::Element& each : system.requirements[system.requirements.find(check.id)].satisfied_by) {
      const bool is_whole = each.kind == sys::Element::Kind::Component || each.kind == sys::Element::Kind::Message;
      Markup& list = all[diagrams::anchor_of(system, each)];
      list = lines({list, joined({link_to("requirement", check.id), check.title,
                                  element("span", is_whole ? "" : "by " + tracing::name_of(system, each), "faint")},
                                 " ")});
    }
  }
  return all;
}

} // namespace archec::doc
