#include "search.hpp"

#include "candidates.hpp"

#include <fmt/core.h>

namespace archec::compose {
namespace {

/// The most of one message that an adapter holds.
constexpr std::size_t most_room = 4;

class Search {
public:
  Search(const Bench& bench, const sys::System& library, std::span<const Demand> demands, const Draft& empty,
         bool may_adapt)
      : bench_(bench), library_(library), demands_(demands), order_(in_order(demands, library)), behaviours_(library),
        may_adapt_(may_adapt), outcome_{{empty}} {}

  Outcome run() {
    const Attempt start = outcome_.attempt;
    try {
      // An adapter is the last resort, so first for a system that needs none.
      outcome_.is_found = extend(start);
      adapts_ = may_adapt_;
      if (!outcome_.is_found && adapts_) {
        outcome_.attempt = start;
        is_hopeless_ = false;
        outcome_.is_found = extend(start);
      }
    } catch (const OutOfTime&) {
      outcome_.is_settled = false;
      outcome_.is_out_of_time = true;
    }
    return std::move(outcome_);
  }

private:
  const Result& proof_of(const Demand& demand, const Draft& trial) {
    std::optional<Result>& known = proofs_[{&demand, trial.text()}];
    if (!known) known = bench_.prove(trial, std::array{&demand})[0];
    return *known;
  }

  bool extend(const Attempt& before) {
    const Demand& demand = *order_[before.rounds.size()];
    Round round{&demand};
    bool is_satisfiable = false;
    for (Candidate& candidate : candidates_for(demand, before.draft, library_)) {
      const Draft trial = trial_of(candidate, demand);
      if (!bears_on(trial, demand)) {
        if (candidate.is_new) round.strangers["it is not about their messages"].push_back(candidate.title());
        continue;
      }
      const Result& proof = proof_of(demand, trial);
      if (proof.verdict() == Verdict::Error) {
        if (candidate.is_new) round.strangers[proof.message()].push_back(candidate.title());
        continue;
      }
      is_satisfiable = is_satisfiable || proof.verdict() == Verdict::Pass;
      if (proof.verdict() == Verdict::Skip)
        return go_on({before.draft, with(before.rounds, round), before.needs}).empty();
      const std::string why_not =
          proof.verdict() == Verdict::Pass ? try_with(before, round, candidate, trial) : rejection(proof);
      if (why_not.empty()) return true;
      if (is_hopeless_) return false;
      round.rejections.push_back(candidate.title() + ": " + why_not);
    }
    // Other choices in earlier rounds would only bring the same candidates again.
    is_hopeless_ = !is_satisfiable && demand.roles.empty();
    if (is_hopeless_ || before.rounds.size() >= outcome_.attempt.rounds.size())
      outcome_.attempt = {before.draft, with(before.rounds, round)};
    last_failure_ = std::move(round);
    return false;
  }

  static std::vector<Round> with(std::vector<Round> rounds, Round last) {
    rounds.push_back(std::move(last));
    return rounds;
  }

  static std::string rejection(const Result& proof) {
    if (proof.verdict() == Verdict::Fail) return "it breaks the requirement: " + proof.message();
    return "it is not shown to satisfy it: " + proof.message();
  }

  /// These give why it leads to no system, or nothing once one is found.
  std::string try_with(const Attempt& before, Round round, const Candidate& candidate, const Draft& trial) {
    const Demand& demand = *round.demand;
    const Fit alone = fit_of(trial, {}, true);
    if (!alone.why_not.empty()) return alone.why_not;
    round.part = candidate.part;
    round.adds_part = candidate.is_new;
    Attempt next{candidate.draft, with(before.rounds, round), before.needs};
    next.draft.part(candidate.part).satisfies.push_back(&demand);
    for (const sys::MessageId message : alone.offered[0])
      if (demand.messages.empty() || std::ranges::count(demand.messages, message) > 0)
        next.needs.push_back({&demand, candidate.part, message});

    const Fit fit = fit_of(next.draft, next.needs, true);
    if (fit.why_not.empty()) return go_on(next);
    const std::optional<Draft> adapted = fit.is_order && candidate.is_new ? adapt(next, candidate.part) : std::nullopt;
    if (!adapted) return fit.why_not;
    if (!adapts_) return fit.why_not + "; only the order differs, so `--adapt` could put an adapter in between";
    next.draft = *adapted;
    const std::string why_not = go_on(next);
    return why_not.empty() ? "" : "it needs an adapter, and " + why_not;
  }

  std::string go_on(const Attempt& attempt) {
    if (attempt.rounds.size() == order_.size()) return finish(attempt);
    if (extend(attempt)) return "";
    std::string why_not = "with it, nothing meets " + last_failure_.demand->id;
    for (const std::string& rejection : last_failure_.rejections)
      why_not += "\n  not " + rejection.substr(0, rejection.find('\n'));
    return why_not;
  }

  /// A part that satisfies a requirement by itself need not among the others.
  std::string finish(const Attempt& attempt) {
    if (const Fit fit = fit_of(attempt.draft, attempt.needs, false); !fit.why_not.empty()) return fit.why_not;
    std::vector<const Demand*> claims;
    for (const Demand& demand : demands_)
      if (demand.is_formal() &&
          std::ranges::all_of(demand.roles, [&](const auto& r) { return attempt.draft.has_role(r); }))
        claims.push_back(&demand);
    outcome_.proofs = bench_.prove(attempt.draft, claims);
    for (const Result& proof : outcome_.proofs)
      if (proof.verdict() == Verdict::Fail)
        return fmt::format("with it, the whole system breaks {}: {}", proof.id(), proof.message());
    outcome_.attempt = attempt;
    return "";
  }

  Fit fit_of(const Draft& draft, std::span<const Need> needs, bool is_unfinished) {
    ++outcome_.assemblies;
    Fit fit(bench_, draft, needs, is_unfinished);
    outcome_.is_settled = outcome_.is_settled && fit.is_settled;
    return fit;
  }

  /// With the smallest adapter between the part and one other that makes it fit.
  std::optional<Draft> adapt(const Attempt& attempt, std::size_t part) {
    for (std::size_t room = 1; room <= most_room; ++room)
      for (std::size_t other = 0; other < part; ++other) {
        const std::vector<Link> links = attempt.draft.links_between(other, part);
        if (links.empty()) continue;
        std::optional<Adapter> adapter = adapter_for(
            {other, part}, {&behaviour_of(attempt.draft, other), &behaviour_of(attempt.draft, part)}, links, room);
        if (!adapter) continue;
        Draft adapted = attempt.draft;
        adapted.add(std::move(*adapter));
        if (Fit(bench_, adapted, attempt.needs, true).why_not.empty()) return adapted;
      }
    return std::nullopt;
  }

  const interfaces::Behaviour& behaviour_of(const Draft& draft, std::size_t part) {
    const sys::ComponentId component = draft.parts()[part].component;
    return draft.component_of(part).protocol ? behaviours_.of_protocol(component) : behaviours_.of_code(component);
  }

  const Bench& bench_;
  const sys::System& library_;
  std::span<const Demand> demands_;
  std::vector<const Demand*> order_;
  interfaces::Behaviours behaviours_;
  bool may_adapt_;
  bool adapts_ = false;
  bool is_hopeless_ = false;
  Round last_failure_;
  std::map<std::pair<const Demand*, std::string>, std::optional<Result>> proofs_;
  Outcome outcome_;
};

} // namespace

Outcome search(const Bench& bench, const sys::System& library, std::span<const Demand> demands, const Draft& empty,
               bool may_adapt) {
  return Search(bench, library, demands, empty, may_adapt).run();
}

} // namespace archec::compose
