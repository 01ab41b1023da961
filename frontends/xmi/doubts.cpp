// A component that may do more in the file than it does here is marked, so that nothing is proved of it.
#include "translation.hpp"

#include "model/losses.hpp"

#include <fmt/core.h>

namespace archec::xmi {
namespace {

/// Whether it would have a say in how its owner runs, had it been taken.
bool has_a_say(const Element& element) {
  const Element* owner = element.parent;
  if (owner == nullptr) return false;
  const auto is_run_by = [&](const Element* operation) { return operation->one("method") == &element; };
  const bool is_a_method = element.values.contains("specification") || element.one("specification") != nullptr;
  return element.is({"Transition", "Generalization", "Gate"}) || element.role == "subvertex" ||
         (element.role == "defaultValue" && owner->is("Property")) || owner->one("classifierBehavior") == &element ||
         (element.is("MessageOccurrenceSpecification") && element.all("covered").empty()) ||
         (element.role == "ownedBehavior" && is_a_method) ||
         std::ranges::any_of(owner->all("ownedOperation"), is_run_by);
}

} // namespace

void withhold_proofs(model::Component& component, const std::string& what, Location where) {
  const std::string file = std::filesystem::path(where.file()).filename().string();
  model::mark_incomplete(component, {fmt::format("{} at {}:{}", what, file, where.line()), where});
}

void withhold_proofs_if_lossy(const Translation& t, model::Component& component, Elements sources) {
  std::set<const Element*> seen(sources.begin(), sources.end());
  for (std::size_t next = 0; next < sources.size(); ++next) {
    const Element& element = *sources[next];
    if (const std::string* what = t.ledger.doubt_about(element))
      return withhold_proofs(component, *what, element.where);
    if (t.ledger.is_lost(element)) {
      if (has_a_say(element)) return withhold_proofs(component, "a skipped " + element.kind, element.where);
      continue;
    }
    // The classifiers and behaviours inside it are components of their own, or are among the sources.
    Elements inner = element.children;
    std::erase_if(inner, [&](const Element* child) {
      return (child->role == "nestedClassifier" || child->role == "ownedBehavior") && !t.ledger.is_lost(*child);
    });
    for (const char* role : {"submachine", "refersTo"}) append(inner, element.all(role));
    for (const Element* each : inner)
      if (seen.insert(each).second) sources.push_back(each);
  }
}

} // namespace archec::xmi
