// Each clause of each part's contract as a check. A term on a port speaks of each message there that has its field.
#include "elaborate/contracts.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/observations.hpp"
#include "syntax/print.hpp"
#include "system/logic.hpp"

namespace archec::elaborate {
namespace {

using sys::Formula;
using sys::Property;

/// What the clause asks of one kind of message at one port.
struct Demand {
  Formula passes;
  Formula holds;
};

/// The terms on one set of messages. As a response, any one of those messages will do.
using Group = std::vector<Demand>;

struct Demands {
  std::map<std::vector<std::pair<sys::PortId, sys::MessageId>>, Group> groups;
  Formula on_variables = sys::truth(true);
};

Formula passing(const Scope& scope, const sys::PortField& at, Location where) {
  return atom(passes(scope, at, where),
              scope.component->ports[at.port].name + "." + scope.cx.system.messages[at.message].name);
}

void add_term(const Scope& scope, const model::Expr& term, Demands& demands) {
  ContractReads& reads = *scope.contract;
  reads.mentioned.clear();
  reads.chosen.reset();
  Formula plain = formula(scope, term);
  if (reads.mentioned.empty()) {
    demands.on_variables = conjunction(std::move(demands.on_variables), std::move(plain));
    return;
  }
  std::map<std::pair<sys::PortId, sys::MessageId>, sys::PortField> messages;
  for (const sys::PortField& at : reads.mentioned)
    if (applies_to(scope, at)) messages.emplace(std::pair(at.port, at.message), at);
  if (messages.empty()) return;

  std::vector<std::pair<sys::PortId, sys::MessageId>> key;
  key.reserve(messages.size());
  for (const auto& [where, at] : messages) key.push_back(where);
  Group& group = demands.groups[key];
  for (const auto& [where, at] : messages) {
    reads.chosen = at;
    Demand demand{passing(scope, at, term.where), formula(scope, term)};
    const auto known =
        std::ranges::find_if(group, [&](const Demand& other) { return same(other.passes, demand.passes); });
    if (known == group.end())
      group.push_back(std::move(demand));
    else
      known->holds = conjunction(std::move(known->holds), std::move(demand.holds));
  }
}

/// Each message that breaks any of the terms counts once.
Properties at_every_message(const Demands& demands, const std::string& text) {
  Properties properties;
  Formula any = sys::truth(false);
  Formula all = sys::truth(true);
  for (const auto& [key, group] : demands.groups) {
    for (const Demand& demand : group) {
      any = disjunction(std::move(any), demand.passes);
      all = conjunction(std::move(all), binary(Formula::Kind::Implies, demand.passes, demand.holds));
    }
  }
  all.text = text;
  if (!demands.groups.empty()) properties.push_back({.trigger = std::move(any), .claim = std::move(all)});
  if (demands.groups.empty() || !is_truth(demands.on_variables, true))
    properties.push_back({.claim = demands.on_variables});
  return properties;
}

/// A message that satisfies the terms comes, for each group of them.
Formula answered(const Demands& demands, const sys::Clause& clause) {
  Formula all = demands.groups.empty() ? eventually(demands.on_variables, clause.within) : sys::truth(true);
  for (const auto& [key, group] : demands.groups) {
    Formula any = sys::truth(false);
    for (const Demand& demand : group) any = disjunction(std::move(any), conjunction(demand.passes, demand.holds));
    any.text = group.front().holds.text;
    all = conjunction(std::move(all), eventually(conjunction(std::move(any), demands.on_variables), clause.within));
  }
  all.text = clause.text;
  return all;
}

Formula after_event(const Scope& scope, const sys::Clause& clause) {
  const sys::System& system = scope.cx.system;
  const sys::Port& port = scope.component->ports[clause.after_port];
  Formula any = sys::truth(false);
  for (const sys::MessageId message : system.messages.ids()) {
    // At an `inout` port, `after` means the other side's messages: for a guarantee, what comes in.
    const bool inward = port.input && (!port.output || !clause.assumes);
    if (clause.after_message ? message != clause.after_message
                             : !(inward ? port.can_receive(message) : port.can_send(message)))
      continue;
    const bool received = port.can_receive(message) && (inward || !port.can_send(message));
    const sys::Observable event{received ? sys::Observable::Kind::Received : sys::Observable::Kind::Sent,
                                message,
                                {},
                                scope.contract->part,
                                clause.after_port};
    any = disjunction(std::move(any), atom(observed(scope, event, sys::types::boolean, clause.where),
                                           port.name + "." + system.messages[message].name));
  }
  return any;
}

sys::Check check_of(Context& cx, sys::PartId part, std::size_t number) {
  const sys::Component& component = cx.system.component_of(part);
  const sys::Clause& clause = component.contract[number];
  const ClauseSource& source = cx.variants.at(cx.system.parts[part].component).clauses[number];
  const model::Clause& written = *source.clause.declaration;
  ContractReads reads{source, part};
  const Scope scope = in_contract(cx, component, reads);
  Demands demands;
  for_each_term(written.condition, [&](const model::Expr& term) { add_term(scope, term, demands); });

  sys::Check check{fmt::format("contract {} #{}", cx.system.parts[part].name, number + 1),
                   clause.assumes ? sys::Check::Kind::Assumption : sys::Check::Kind::Guarantee, clause.where,
                   clause.text};
  check.not_checkable = reads.not_checkable;
  if (!check.not_checkable.empty()) return check;
  if (clause.after_port) {
    check.properties = {{.trigger = after_event(scope, clause), .claim = answered(demands, clause)}};
  } else if (clause.within || clause.eventually) {
    const bool recurs = written.mode == model::Clause::Mode::Always;
    check.properties = {
        {.scope = recurs ? Property::Scope::Always : Property::Scope::AtStart, .claim = answered(demands, clause)}};
  } else {
    check.properties = at_every_message(demands, syntax::print(written.condition));
  }
  return check;
}

} // namespace

void add_contract_checks(Context& cx) {
  for (const sys::PartId part : cx.system.parts.ids())
    for (std::size_t number = 0; number < cx.system.component_of(part).contract.size(); ++number)
      cx.system.checks.push_back(check_of(cx, part, number));
}

} // namespace archec::elaborate
