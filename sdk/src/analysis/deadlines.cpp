#include "analysis/deadlines.hpp"

#include "eval/evaluator.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>
#include <set>

namespace archec::sys {
namespace {

std::vector<Deadline> deadlines_of(const System& system, const Component& component) {
  std::vector<Deadline> deadlines;
  const auto add = [&](std::optional<Nanoseconds> length, Location where, std::string text) {
    if (length > 0) deadlines.push_back({*length, where, std::move(text)});
  };
  for (const Clause& clause : component.contract)
    if (!clause.assumes) add(clause.within, clause.where, fmt::format("`{}`", clause.text));
  for (const Port& port : component.ports)
    add(port.stale_after, port.where, fmt::format("`stale-after` at `{}`", port.name));
  for (const Function& function : component.functions)
    add(function.every, function.where, fmt::format("the period of `{}`", function.name));
  eval::Evaluator evaluator(system);
  for (const Transition& transition : component.machine.transitions)
    if (const Value delay = transition.trigger.delay ? evaluator.evaluate(*transition.trigger.delay) : Value();
        delay.known())
      add(delay.as_integer(), transition.where, fmt::format("`{}`", transition.trigger.text));
  return deadlines;
}

/// Finds the parts that requirements and chains wait for.
class AwaitedParts {
public:
  AwaitedParts(const System& system, std::vector<std::vector<Deadline>>& deadlines)
      : system_(system), deadlines_(deadlines) {
    for (const PartId part : system.parts.ids())
      for (const Port& port : system.component_of(part).ports)
        for (const MessageId message : port.sends) senders_[message].push_back(part);
  }

  void add(const Check& check) {
    if (!check.skipped.empty() || (check.kind != Check::Kind::Requirement && check.kind != Check::Kind::Chain)) return;
    for (const Property& property : check.properties) add(check, property, property.claim, true);
  }

private:
  void add(const Check& check, const Property& property, const Formula& formula, bool demanded) {
    if (demanded && formula.kind == Formula::Kind::Until && formula.bound > 0) {
      const bool is_chain = check.kind == Check::Kind::Chain;
      std::set<PartId> parts;
      for_each_observable(formula.operands[1], [&](ObservableId id) { add_actors(system_.observables[id], parts); });
      // The part that receives a chain's first message is on its way too.
      if (is_chain && property.trigger)
        for_each_observable(*property.trigger, [&](ObservableId id) {
          if (system_.observables[id].kind == Observable::Kind::Received) add_actors(system_.observables[id], parts);
        });
      for (const PartId part : parts)
        deadlines_[part.index()].push_back(
            {*formula.bound, check.where, fmt::format("the {} `{}`", is_chain ? "chain" : "requirement", check.id)});
    }
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
      const bool negates = formula.kind == Formula::Kind::Not || (formula.kind == Formula::Kind::Implies && i == 0);
      add(check, property, formula.operands[i], demanded != negates);
    }
  }

  void add_actors(const Observable& observed, std::set<PartId>& parts) const {
    if (observed.part)
      parts.insert(observed.part);
    else if (const auto senders = senders_.find(observed.message); senders != senders_.end())
      parts.insert(senders->second.begin(), senders->second.end());
  }

  const System& system_;
  std::vector<std::vector<Deadline>>& deadlines_;
  std::map<MessageId, std::vector<PartId>> senders_;
};

} // namespace

std::vector<std::vector<Deadline>> deadlines_of_parts(const System& system) {
  std::vector<std::vector<Deadline>> deadlines;
  for (const PartId part : system.parts.ids()) deadlines.push_back(deadlines_of(system, system.component_of(part)));
  AwaitedParts awaited(system, deadlines);
  for (const Check& check : system.checks) awaited.add(check);
  return deadlines;
}

} // namespace archec::sys
