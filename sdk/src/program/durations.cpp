#include "program/durations.hpp"

#include <numeric>

namespace archec::prog {
namespace {

void add_durations(const Program& program, const Expr& expr, std::set<Nanoseconds>& found) {
  if (expr.is_constant() && program.types[expr.type].kind == sys::Type::Kind::Duration)
    found.insert(expr.value.as_integer());
  for (const Expr& operand : expr.operands) add_durations(program, operand, found);
}

void add_durations(const sys::Formula& formula, std::set<Nanoseconds>& found) {
  found.insert(formula.bound.value_or(0));
  for (const sys::Formula& operand : formula.operands) add_durations(operand, found);
}

} // namespace

void add_durations(const Program& program, const Unit& unit, std::set<Nanoseconds>& found) {
  for (const Variable& variable : unit.variables)
    if (variable.initial.known()) add_durations(program, {.type = variable.type, .value = variable.initial}, found);
  for (const Procedure& procedure : unit.procedures)
    for_each_statement(procedure.body, [&](const Statement& statement) {
      for (const Expr& operand : statement.operands) add_durations(program, operand, found);
    });
}

std::set<Nanoseconds> durations_in_behaviour(const Program& program) {
  const sys::System& system = program.system;
  std::set<Nanoseconds> found;
  for (const std::optional<Component>& component : program.components) {
    if (!component) continue;
    add_durations(program, *component, found);
    for (const Reaction& reaction : component->reactions)
      found.insert(system.messages[reaction.message].period.value_or(0));
  }
  for (const sys::Link& link : system.links) found.insert({link.least_latency, link.greatest_latency});
  found.erase(found.begin(), found.upper_bound(0));
  return found;
}

std::set<Nanoseconds> durations_of(const Program& program) {
  std::set<Nanoseconds> found = durations_in_behaviour(program);
  for (const sys::Check& check : program.system.checks) {
    for (const sys::Property& property : check.properties) {
      if (property.trigger) add_durations(*property.trigger, found);
      add_durations(property.claim, found);
    }
  }
  found.erase(found.begin(), found.upper_bound(0));
  return found;
}

Nanoseconds tick_of(const std::set<Nanoseconds>& durations) {
  if (durations.empty()) return one_second / 1000;
  return std::accumulate(durations.begin(), durations.end(), Nanoseconds{0}, std::gcd<Nanoseconds, Nanoseconds>);
}

} // namespace archec::prog
