#include "ledger.hpp"

#include "reading/reading.hpp"

namespace archec::xmi {
namespace {

/// As its user thinks of it: an `Allocate` rather than an `Abstraction`, an `argument` rather than a `LiteralString`.
std::string kind_of(const Element& element) {
  if (element.is({"Abstraction", "Dependency", "Class"}) && !element.stereotypes.empty())
    return model::as_name(element.stereotypes.front()->kind);
  const bool is_value =
      element.kind.starts_with("Literal") || element.kind.ends_with("Expression") || element.is("InstanceValue");
  return model::as_name(is_value || element.role == "deferrableTrigger" ? element.role : element.kind);
}

/// Other things are counted with the skipped element that holds them.
bool is_counted_apart(const Element& element) {
  return element.is(
      {"Port", "Connector", "StateMachine", "State", "Transition", "Interaction", "Message", "CombinedFragment"});
}

} // namespace

void Ledger::take_whole(const Element& element) {
  take(element);
  for (const Element* child : element.children) take_whole(*child);
}

const Element* Ledger::take_stereotype(const Element& element, std::string_view name) {
  const Element* applied = element.stereotype(name);
  if (applied != nullptr) take(*applied);
  return applied;
}

void Ledger::skip(const Element& element, std::string why) {
  doubts_.emplace(&element, "a skipped " + kind_of(element));
  skip_idle(element, std::move(why));
}

void Ledger::lose(const std::string& aspect, const Element& element, const std::string& why) {
  doubts_.emplace(&element, "the " + aspect);
  loosen(aspect, element, why);
}

const std::string* Ledger::doubt_about(const Element& element) const {
  const auto found = doubts_.find(&element);
  return found == doubts_.end() ? nullptr : &found->second;
}

void Ledger::loosen(const std::string& aspect, const Element& element, const std::string& why) {
  if (lost_aspects_.emplace(aspect, &element).second) losses_.skip(aspect, {element.name, element.where}, why);
}

std::string Ledger::doc_of(const Element& element) {
  std::string doc;
  for (const Element* applied : element.stereotypes) doc += (doc.empty() ? "«" : " «") + applied->kind + "»";
  for (const Element* comment : element.comments) {
    take(*comment);
    if (const std::string text = plain_text(comment->value("body")); !text.empty())
      doc += (doc.empty() ? "" : "\n") + text;
  }
  return doc;
}

void Ledger::report_lost(const Element& element) {
  const model::Name name{element.name, element.where};
  const bool goes_with_parent = element.parent != nullptr && is_lost(*element.parent);
  if (const auto reason = skipped_.find(&element); reason != skipped_.end())
    losses_.skip(kind_of(element), name, reason->second);
  else if (goes_with_parent && is_counted_apart(element))
    losses_.skip(kind_of(element), name, "what holds it was skipped");
  else if (goes_with_parent)
    return;
  else if (const auto excuse = excuses_.find(&element); excuse != excuses_.end())
    losses_.skip(kind_of(element), name, excuse->second);
  else if (is_counted_apart(element))
    losses_.skip(kind_of(element), name, "it is in no block, machine or diagram that could hold it");
  else if (element.is("Comment"))
    losses_.skip("Comment", name, "what it is about has no documentation in archec");
  else
    losses_.skip(kind_of(element), name);
}

void Ledger::report(const Document& document, Diagnostics& diagnostics) {
  for (const Element& element : document.elements) {
    if (!is_lost(element)) continue;
    report_lost(element);
    for (const Element* applied : element.stereotypes) take(*applied);
  }
  for (const Element& applied : document.applications)
    if (is_lost(applied)) losses_.skip("stereotype", {applied.kind, applied.where});
  losses_.report(diagnostics);
}

} // namespace archec::xmi
