// Requirements, and what derives from, satisfies and verifies them.
#include "reading/reading.hpp"
#include "translation.hpp"

#include "base/text.hpp"

namespace archec::xmi {
namespace {

/// Cameo writes `Id` and `Text`. Enterprise Architect puts a mark before a long value, or in its place.
std::string tagged(const Element& applied, const char* standard, const char* cameo) {
  std::string_view value = applied.value(applied.values.contains(standard) ? standard : cameo);
  for (const std::string_view mark : {"<memo>", "#NOTES#"})
    if (value.starts_with(mark)) value.remove_prefix(mark.size());
  return plain_text(std::string(value));
}

bool marks_a_requirement(const Element* applied) {
  const std::string name = lower_case(applied->kind);
  return name.ends_with("requirement") || name == "designconstraint" ||
         (!tagged(*applied, "id", "Id").empty() && !tagged(*applied, "text", "Text").empty());
}

std::string tag_of(const Element& requirement, const char* standard, const char* cameo) {
  for (const Element* applied : requirement.stereotypes)
    if (std::string value = tagged(*applied, standard, cameo); marks_a_requirement(applied) && !value.empty())
      return value;
  return {};
}

/// The requirements at the far end of the dependencies of `client` that have that stereotype.
std::vector<Name> traced(Translation& t, const Element& client, std::string_view stereotype) {
  std::vector<Name> ids;
  for (const Element* dependency : t.dependencies[&client]) {
    if (dependency->stereotype(stereotype) == nullptr) continue;
    for (const Element* supplier : dependency->all("supplier")) {
      const auto known = t.requirements.find(supplier);
      if (known == t.requirements.end() || supplier == &client) {
        t.ledger.skip(*dependency, "it leads to no other requirement in this file");
        continue;
      }
      add_once(ids, {known->second.text, dependency->where});
      t.ledger.take(*dependency);
      t.ledger.take_stereotype(*dependency, stereotype);
    }
  }
  return ids;
}

model::Requirement requirement_of(Translation& t, const Element& element) {
  model::Requirement made{.id = t.requirements.at(&element),
                          .doc = t.ledger.doc_of(element),
                          .title = model::as_name(element.name),
                          .derived_from = traced(t, element, "DeriveReqt")};
  if (std::string text = tag_of(element, "text", "Text"); !text.empty()) made.text = {std::move(text), element.where};
  t.ledger.take(element);
  for (const Element* applied : element.stereotypes)
    if (marks_a_requirement(applied)) t.ledger.take(*applied);
  for (const Element* child : element.children)
    if (is_requirement(*child)) made.children.push_back(requirement_of(t, *child));
  return made;
}

/// A test case's steps are not carried over. It becomes a plan with no cases, so that it passes nothing.
void add_test_cases(Translation& t) {
  Names ids;
  for (const Element& test : t.document.elements) {
    if (!t.dependencies.contains(&test)) continue;
    std::vector<Name> verified = traced(t, test, "Verify");
    if (verified.empty()) continue;
    std::string id = spelt(test.name, "test");
    std::ranges::replace(id, '/', '_');
    t.file.plans.push_back({.id = {ids.unique(id), test.where}, .verifies = std::move(verified)});
    t.ledger.loosen("test procedure", test, "only its name and what it verifies are read: it is a plan with no cases");
  }
}

} // namespace

bool is_requirement(const Element& element) {
  return element.is("Requirement") ||
         (element.is("Class") && std::ranges::any_of(element.stereotypes, marks_a_requirement));
}

void add_requirements(Translation& t) {
  Names ids;
  Elements outermost;
  for (const Element& element : t.document.elements) {
    if (element.stereotype("Satisfy") != nullptr || element.stereotype("Verify") != nullptr ||
        element.stereotype("DeriveReqt") != nullptr)
      t.ledger.excuse(element, "what it starts from was skipped, or can have no such trace");
    if (!is_requirement(element)) continue;
    const std::string id = model::as_name(tag_of(element, "id", "Id"));
    const Name given{ids.unique(id.empty() ? spelt(element.name, "requirement") : id), element.where};
    if (!id.empty() && given.text != id)
      t.ledger.loosen("id", element, "another requirement has it: a number is added");
    t.requirements.emplace(&element, given);
    if (element.parent == nullptr || !is_requirement(*element.parent)) outermost.push_back(&element);
  }
  for (const Element* element : outermost) t.file.requirements.push_back(requirement_of(t, *element));
  add_test_cases(t);
}

std::vector<Name> satisfied_by(Translation& t, const Element& element) { return traced(t, element, "Satisfy"); }

void add_other_satisfiers(Translation& t) {
  model::Component holder{.doc = "Added for what satisfies requirements. Only the names of these are read."};
  Names functions{"abs", "clamp", "goto", "isfinite", "len", "max", "min", "print", "raise", "send", "sqrt"};
  for (const Element* element : t.document.of_kind({"Signal", "Activity", "OpaqueBehavior", "Operation"})) {
    const auto is_left = [&](const Element* trace) { return t.ledger.is_lost(*trace); };
    std::vector<Name> ids;
    if (std::ranges::any_of(t.dependencies[element], is_left)) ids = satisfied_by(t, *element);
    if (element->is("Signal"))
      for (const Name& id : ids) t.file.satisfactions.push_back({named(t.signals.at(element)), id});
    else if (!ids.empty())
      holder.functions.push_back(
          {.name = functions.unique(*element, element->kind), .external = true, .satisfies = std::move(ids)});
  }
  if (holder.functions.empty()) return;
  holder.name = {t.component_names.unique("Activities"), holder.functions.front().name.where};
  t.file.components.push_back(std::move(holder));
}

} // namespace archec::xmi
