// What an EARS sentence means.
#include "elaborate/constants.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/observations.hpp"
#include "elaborate/paths.hpp"
#include "syntax/print.hpp"
#include "system/logic.hpp"

namespace archec::elaborate {
namespace {

using sys::Formula;
using Response = model::Sentence::Response;

std::vector<std::string> state_names_of_parts(const sys::System& system) {
  std::vector<std::string> names;
  for (const sys::PartId part : system.parts.ids())
    for (const auto& [name, id] : system.component_of(part).machine.by_name) names.push_back(name);
  return names;
}

/// "The system shall be in S" speaks of the one part that has such a state.
sys::Expr system_in_state(const Scope& scope, const model::Expr& state) {
  const sys::System& system = scope.cx.system;
  const std::optional<model::Name> path = path_of(scope, state, "state");
  if (!path) return {};
  std::vector<std::string> owners;
  for (const sys::PartId part : system.parts.ids()) {
    const sys::Machine& machine = system.component_of(part).machine;
    const std::vector<sys::StateId> found = machine.find(path->text);
    if (!found.empty()) owners.push_back(system.parts[part].name);
    for (const sys::StateId id : found) scope.cx.notes.use(path->where, machine.states[id].where);
  }
  if (owners.empty()) return scope.cx.unresolved("state", *path, [&] { return state_names_of_parts(system); });
  if (owners.size() > 1)
    return scope.cx.error("ambiguous-name", state.where, fmt::format("more than one part has a state `{}`", path->text),
                          fmt::format("make one of them the subject, as in \"{} shall\"", owners[0]));
  const Notes::Pause no_part_stands_there(scope.cx.notes);
  return part_in_state(scope, {.op = model::Op::Name, .where = state.where, .text = owners[0]}, state);
}

/// In "brakes shall satisfy applied", the subject's variables need no `brakes.` before them.
Scope with_variables_of(Scope scope, const model::Expr& subject) {
  const sys::PartId part = require_part(scope, subject);
  if (!part) return scope;
  const Notes::Pause no_variable_stands_there(scope.cx.notes);
  for (const sys::Variable& variable : scope.cx.system.component_of(part).variables)
    scope.bindings.push_back({variable.name,
                              part_variable(scope, part, {.where = subject.where, .text = variable.name}), false,
                              variable.where});
  return scope;
}

Formula response_of(const Scope& scope, const model::Sentence& sentence) {
  const std::optional<model::Expr>& subject = sentence.subject;
  const model::Expr& object = sentence.object;
  const std::string who = subject ? syntax::print(*subject) : "the system";
  if (sentence.response == Response::Satisfy)
    return formula(subject ? with_variables_of(scope, *subject) : scope, object);
  if (sentence.response == Response::BeIn)
    return atom(subject ? part_in_state(scope, *subject, object) : system_in_state(scope, object),
                who + " in " + syntax::print(object));
  return atom(subject ? part_event(scope, *subject, true, object)
                      : message_event(scope, require_message(scope, object), object.where),
              who + " sends " + syntax::print(object));
}

Formula trigger_of(const Scope& scope, const model::Expr& written) {
  Formula trigger = past_formula(scope, written, "a trigger");
  if (is_event(scope.cx.system, trigger)) return trigger;
  Formula rising = unary(Formula::Kind::Rises, std::move(trigger));
  rising.text = rising.operands[0].text;
  return rising;
}

} // namespace

Properties properties_of(const Scope& scope, const model::Sentence& sentence, std::string& skipped) {
  sys::Property property;
  if (sentence.trigger) property.trigger = trigger_of(scope, *sentence.trigger);
  if (sentence.condition) restrict_to(property, past_formula(scope, *sentence.condition, "a `while` condition"));

  Scope responding = scope;
  if (property.trigger) responding.captures = &property.captures;
  property.claim = response_of(responding, sentence);
  if (sentence.negated) property.claim = negation(std::move(property.claim));
  if (sentence.trigger || sentence.within) {
    const Nanoseconds within = sentence.within ? constant_duration(scope, *sentence.within).value_or(0) : 0;
    const std::string text =
        fmt::format("{} {} {}", property.claim.text, sentence.negated ? "for" : "within", format_duration(within));
    property.claim =
        sentence.negated ? always(std::move(property.claim), within) : eventually(std::move(property.claim), within);
    property.claim.text = text;
    if (!property.trigger) property.scope = sys::Property::Scope::AtStart;
  }
  if (!sentence.feature || !constant(scope, *sentence.feature, sys::types::boolean).value.is_false()) return {property};
  skipped = fmt::format("it applies only where `{}`", syntax::print(*sentence.feature));
  return {};
}

} // namespace archec::elaborate
