#include "analysis/obligations.hpp"

#include <set>

namespace archec::sys {
namespace {

using Standing = Judgement::Standing;

/// The clauses that speak of each port, found once however many parts and links there are.
class Clauses {
public:
  explicit Clauses(const System& system) : system_(system) {
    for (const ComponentId component : system.components.ids())
      for (const Clause& clause : system.components[component].contract)
        for (const Term& term : clause.terms)
          for (const PortField& field : term.fields) {
            std::vector<const Clause*>& known = by_port_[{component, field.port}];
            if (known.empty() || known.back() != &clause) known.push_back(&clause);
          }
  }

  std::vector<ClauseAt> demands_at(const LinkEnd& taker) const { return at(taker, !taker.own); }

  std::vector<TermAt> promises_along(const Flow& flow) const {
    std::vector<TermAt> terms;
    for (const LinkEnd& giver : flow.givers)
      for (const ClauseAt& clause : at(giver, giver.own))
        std::ranges::copy(terms_of(clause), std::back_inserter(terms));
    return terms;
  }

private:
  std::vector<ClauseAt> at(const LinkEnd& end, bool assumptions) const {
    std::vector<ClauseAt> clauses;
    if (const auto found = by_port_.find({system_.parts[end.part].component, end.port}); found != by_port_.end())
      for (const Clause* clause : found->second)
        if (clause->assumes == assumptions) clauses.push_back({end, clause});
    return clauses;
  }

  const System& system_;
  std::map<std::pair<ComponentId, PortId>, std::vector<const Clause*>> by_port_;
};

std::vector<MessageId> messages_in(const std::vector<ClauseAt>& clauses) {
  std::set<MessageId> messages;
  for (const ClauseAt& clause : clauses)
    for (const TermAt& at : terms_of(clause)) messages.insert(at.field->message);
  return {messages.begin(), messages.end()};
}

Judgement judge_every_message(const System& system, const std::vector<TermAt>& demands,
                              const std::vector<TermAt>& promises) {
  Judgement worst;
  for (const TermAt& demand : demands) {
    std::vector<TermAt> lasting;
    std::vector<TermAt> timed;
    for (const TermAt& promise : promises)
      if (bears_on(promise, demand)) (promise.of.is_timed() ? timed : lasting).push_back(promise);
    Judgement judgement = judge_values(system, demand, lasting);
    if (judgement.standing != Standing::Met && demand.term->comparison && lasting.empty() && !timed.empty())
      judgement = {Standing::Unknown, "the guarantee speaks of some message, not of every one", {timed.front().of}};
    if (judgement.standing == Standing::Met && worst.standing == Standing::Met)
      for (const ClauseAt& clause : judgement.quoted) worst.quote(clause);
    worst.take_if_worse(std::move(judgement));
  }
  return worst;
}

/// Nothing if the flow brings no message that the clause speaks of.
std::optional<Judgement> judge(const System& system, const Flows& flows, const ClauseAt& demand, const Flow& flow,
                               const std::vector<TermAt>& promises) {
  std::vector<TermAt> terms = terms_of(demand);
  std::erase_if(terms, [&](const TermAt& at) { return !std::ranges::binary_search(flow.messages, at.field->message); });
  if (terms.empty()) return std::nullopt;
  return demand.is_timed() ? judge_responses(system, flows, demand, flow, promises)
                           : judge_every_message(system, terms, promises);
}

} // namespace

std::vector<Obligation> obligations_of(const System& system) {
  const Flows flows(system);
  const Clauses clauses(system);
  std::vector<Obligation> obligations;
  for (const LinkEnd& taker : flows.takers()) {
    const std::vector<ClauseAt> demands = clauses.demands_at(taker);
    if (demands.empty()) continue;
    for (const Flow& flow : flows.into(taker, messages_in(demands))) {
      if (!flow.is_whole) continue;
      const std::vector<TermAt> promises = clauses.promises_along(flow);
      for (const ClauseAt& demand : demands)
        if (std::optional<Judgement> judgement = judge(system, flows, demand, flow, promises))
          obligations.push_back({demand, flow.givers.back(), flow.nearest_link, std::move(*judgement)});
    }
  }
  return obligations;
}

} // namespace archec::sys
