#include "meaning/sentence.hpp"

#include "meaning/clauses.hpp"

#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

using sys::Formula;
using sys::Property;
using Kind = Formula::Kind;

bool is_ever(const Formula& formula) { return formula.kind == Kind::Once && !formula.bound; }

/// The stretch of a run that a term of a trigger picks out, if it is a scope.
std::optional<std::string> stretch_of(const Clauses& clauses, const Formula& term) {
  if (const std::optional<Scope> scope = Scope::in(term))
    return fmt::format("from each time {} until {}", clauses.all_of(scope->opens), clauses.inner(*scope->closes));
  if (is_ever(term)) return "from the first time " + clauses.inner(term.operands[0]);
  if (term.kind == Kind::Not && is_ever(term.operands[0]))
    return "until the first time " + clauses.inner(term.operands[0].operands[0]);
  return std::nullopt;
}

/// `A precedes B` is `never (B and not (A or once A))`.
std::optional<std::string> precedence(const Clauses& clauses, const Property& property) {
  if (!property.needs_every_answer || property.claim.kind != Kind::Not) return std::nullopt;
  const Formula& early = property.claim.operands[0];
  if (early.kind != Kind::And || early.operands[1].kind != Kind::Not) return std::nullopt;
  const Formula& once = *terms_of(early.operands[1].operands[0], Kind::Or).back();
  if (!is_ever(once)) return std::nullopt;
  return fmt::format("{} only if {} then or earlier", clauses.inner(early.operands[0]),
                     clauses.inner(once.operands[0]));
}

std::string at_start(const Clauses& clauses, const Property& property) {
  if (property.trigger)
    return fmt::format("if {} at the start, {}", clauses.say(*property.trigger), clauses.say(property.claim));
  const std::string clause = clauses.say(property.claim);
  const bool names_its_start = clause.starts_with("from some time on");
  return fmt::format("{}{}",
                     names_its_start              ? ""
                     : has_future(property.claim) ? "from the start, "
                                                  : "at the start, ",
                     clause);
}

std::string statement_of(const Clauses& clauses, const Property& property) {
  if (property.scope == Property::Scope::Ctl) return clauses.say(property.claim);
  if (property.scope == Property::Scope::AtStart) return at_start(clauses, property);
  std::string text;
  Clauses::Terms conditions;
  for (const Formula* term : property.trigger ? terms_of(*property.trigger, Kind::And) : Clauses::Terms()) {
    if (const std::optional<std::string> stretch = text.empty() ? stretch_of(clauses, *term) : std::nullopt)
      text = *stretch + ", ";
    else
      conditions.push_back(term);
  }
  const std::optional<std::string> in_order = precedence(clauses, property);
  if (conditions.empty()) return text + in_order.value_or(clauses.always(property.claim));
  const bool lasts = !clauses.is_event(*property.trigger) && !has_future(property.claim);
  const bool comes_once = conditions[0]->kind == Kind::Rises && is_ever(conditions[0]->operands[0]);
  return fmt::format("{}{} {}, {}", text,
                     lasts        ? "while"
                     : comes_once ? "when"
                                  : "whenever",
                     clauses.all_of(conditions), in_order.value_or(clauses.say(property.claim)));
}

} // namespace

std::string sentence_of(const Outline& outline) {
  const Clauses clauses(outline.atoms);
  std::string text;
  for (const Property& property : outline.properties)
    text += (text.empty() ? "" : "; and ") + statement_of(clauses, property);
  char& first = text[text.find_first_not_of('(')];
  first = static_cast<char>(std::toupper(static_cast<unsigned char>(first)));
  return text + ".";
}

} // namespace archec::meaning
