#include "proof/inquiry.hpp"

#include "base/words.hpp"
#include "proof/wording.hpp"
#include "search/bitstate.hpp"
#include "search/breadth_first.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using Kind = Outcome::Kind;

std::vector<bool> moves_of(const Slice& slice) {
  std::vector<bool> kept(slice.stage().moves.size());
  for (const MoveId id : slice.moves()) kept[id] = true;
  return kept;
}

} // namespace

Inquiry::Inquiry(const Brief& brief)
    : brief_(brief), stage_(brief.flows.stage()), question_(brief.question), sizing_{brief.tick} {}

const Slice& Inquiry::slice(Rigour rigour) {
  std::optional<Slice>& slice = slices_.at(static_cast<std::size_t>(rigour));
  if (!slice) slice.emplace(brief_.flows, question_.demands(brief_.flows, rigour), brief_.modes);
  return *slice;
}

Outcome Inquiry::settle() {
  const Attempt rough = attempt(Rigour::Rough, brief_.limits, brief_.settings.reduces);
  if (!rough.report.is_broken) return unbroken(rough);
  if (question_.trusts(*rough.slice, rough.report))
    if (Outcome outcome = confirmed(rough); outcome.kind == Kind::Broken) return shortened(rough, std::move(outcome));

  const Attempt exact = attempt(Rigour::Exact, brief_.limits, brief_.settings.reduces);
  if (!exact.report.is_broken) return unbroken(exact);
  Outcome outcome = confirmed(exact);
  return outcome.kind == Kind::Broken ? shortened(exact, std::move(outcome)) : outcome;
}

Outcome Inquiry::settle_nearby() {
  // A rough run has no more steps than the real ones that it stands for.
  for (const Rigour rigour : {Rigour::Rough, Rigour::Exact}) {
    const Attempt near = attempt(rigour, brief_.limits, false);
    if (!near.report.is_broken) return {near.report.limit.value_or(Limit::Steps) == Limit::Steps ? Kind::Holds : Kind::Open};
    if (rigour == Rigour::Exact) return confirmed(near);
  }
  return {Kind::Open};
}

Inquiry::Attempt Inquiry::attempt(Rigour rigour, const Limits& limits, bool reduces) {
  Attempt made{&slice(rigour), rigour};
  for (const Breadth breadth : {Breadth::Sampled, Breadth::Full}) {
    if (breadth == Breadth::Sampled && question_.needs.all_values) continue;
    const Menus menus(*made.slice, breadth);
    // Trying some more values could find a counterexample still, but could prove nothing.
    if (!menus.sampled().empty() && (breadth == Breadth::Full && !question_.needs.all_values)) break;
    made.sampled = menus.sampled();
    made.report = search(*made.slice, menus, rigour, limits, reduces);
    if (made.report.is_broken || made.report.limit.value_or(Limit::Steps) != Limit::Steps || made.sampled.empty()) break;
  }
  return made;
}

Report Inquiry::search(const Slice& slice, const Menus& menus, Rigour rigour, const Limits& limits, bool reduces) {
  const auto make_watch = [&](Bits& bits, Nanoseconds tick) { return question_.watch(stage_, rigour, tick, bits); };
  while (true) {
    try {
      return search(Space(slice, menus, sizing_, make_watch, reduces), limits);
    } catch (const Outgrown& outgrown) {
      outgrown.enlarge(sizing_, stage_.image);
    }
  }
}

Report Inquiry::search(const Space& space, const Limits& limits) {
  const auto noted = [&](Report report) {
    brief_.effort.states += report.states;
    brief_.effort.transitions += report.transitions;
    return report;
  };
  if (!brief_.settings.uses_bits || space.manner.needs_graph || limits.states != Limits().states)
    return noted(search_breadth_first(space, limits, brief_.crew));

  // What lies near the start is found sooner this way, and by a shortest run.
  const Clock::time_point now = Clock::now();
  Report near = noted(search_breadth_first(space, {now + (limits.deadline - now) / 4, limits.bytes}, brief_.crew));
  if (near.is_broken || !near.limit) return near;
  Report far = noted(search_by_bits(space, limits));
  far.limit = far.limit.value_or(*near.limit);
  far.is_by_bits = true;
  far.depth = near.depth;
  far.widest = std::move(near.widest);
  return far;
}

Outcome Inquiry::about(const Attempt& attempt) const {
  Outcome outcome{.signs = attempt.report.signs, .states = attempt.report.states, .tick = sizing_.tick};
  std::ranges::copy_if(attempt.slice->moves(), std::inserter(outcome.inputs, outcome.inputs.end()),
                       [&](MoveId id) { return stage_.moves[id].kind == Move::Kind::Input; });
  outcome.needed_every_step = attempt.rigour == Rigour::Exact;
  return outcome;
}

Outcome Inquiry::unbroken(const Attempt& attempt) const {
  const Report& report = attempt.report;
  Outcome outcome = about(attempt);
  if (report.limit)
    outcome.why = how_far(report, brief_.settings.bytes);
  else if (!attempt.sampled.empty())
    outcome.why = fmt::format("nothing broke it in {}, but {}", counted_in_groups(report.states, "state"),
                              what_was_sampled(attempt.sampled));
  else if ((report.signs & sign::starved) != 0)
    outcome.why = "what a part assumes of an input allows it no values at all";
  else
    outcome.why = undrawn_input(*attempt.slice);
  outcome.kind = outcome.why.empty() ? Kind::Holds : Kind::Open;
  outcome.is_out_of_time = report.limit == Limit::Time && !report.is_by_bits;
  return outcome;
}

std::string Inquiry::undrawn_input(const Slice& slice) const {
  const lower::Environment& environment = stage_.environment;
  for (const prog::Gate& at : environment.open_ports) {
    for (const sys::MessageId message : stage_.system.port_at({at.part, at.port}).receives) {
      const auto is_it = [&](const auto& each) { return each.at == at && each.message == message; };
      if (std::ranges::any_of(environment.inputs, is_it)) continue;
      // One that holds a string or a sequence has no flows to tell by.
      const auto crossing = std::ranges::find_if(stage_.image.crossings, is_it);
      if (crossing == stage_.image.crossings.end() || slice.keeps(brief_.flows.before_faults(*crossing).happens))
        return fmt::format("no run breaks it, but none has a `{}` at {}, since {}",
                           stage_.system.messages[message].name, prog::port_name(stage_.system, at.part, at.port),
                           stage_.system.messages[message].log_only
                               ? "a string or a sequence cannot be tried"
                               : "its ranges, bounds and assumptions leave a field no value");
    }
  }
  return {};
}

Outcome Inquiry::confirmed(const Attempt& attempt) const {
  Outcome outcome = about(attempt);
  const auto open = [&](std::string why) {
    outcome.kind = Kind::Open;
    outcome.why = std::move(why);
    return outcome;
  };
  if (question_.needs.all_values && !attempt.sampled.empty())
    return open("it seems to fail, but " + what_was_sampled(attempt.sampled));
  outcome.kind = Kind::Broken;
  outcome.charge.message = attempt.report.finding;
  if (!attempt.report.path) return outcome;

  Counterexample example{*attempt.report.path, sizing_.tick, moves_of(*attempt.slice), moves_of(*slices_[0])};
  example.is_shortest = is_shortest(attempt);
  std::vector<Deed>& deeds = example.path.deeds;
  const auto stop = std::ranges::find(deeds, stage_.quiet, &Deed::move);
  const bool may_stop = attempt.rigour == Rigour::Exact && stop != deeds.end() && !example.path.loop;
  for (const auto& [overrun, stops] : {std::pair(0, false), std::pair(1, false), std::pair(0, true)}) {
    if (stops && !may_stop) break;
    if (stops) example.path.loop = static_cast<std::size_t>(stop - deeds.begin());
    example.overrun = overrun;
    Enactment enactment(stage_, example);
    if (!enactment.perform()) break;
    const std::vector<Result> results = enactment.run().conclude({});
    const std::optional<Charge> charge =
        question_.charge({stage_, enactment.run(), results, example.path, attempt.report.finding});
    if (!charge) continue;
    for (std::size_t i = 0; i < stage_.system.checks.size() && brief_.modes.empty(); ++i)
      if (results[i].verdict() == Verdict::Fail && binds_environment(stage_, stage_.system.checks[i]))
        return open(fmt::format("the run that was found to break it also breaks `{}`, an assumption that the search "
                                "cannot keep its inputs to",
                                results[i].id()));
    example.steps = enactment.run().moves() - 1;
    outcome.charge = *charge;
    outcome.example = std::move(example);
    return outcome;
  }
  return open("the search found a run that seems to break it, which the simulator does not bear out");
}

bool Inquiry::is_shortest(const Attempt& attempt) const {
  const Report& report = attempt.report;
  const bool has_stand_ins =
      attempt.rigour == Rigour::Rough &&
      (attempt.slice->drops_steps() || std::ranges::count(report.path->deeds, stage_.quiet, &Deed::move) > 0);
  return question_.needs.one_run && !report.path->loop && !report.has_reduced && !report.is_by_bits && !has_stand_ins;
}

/// A reduced search, or one of a slice, may have missed a shorter run. So a plain one is tried, while it is cheap.
Outcome Inquiry::shortened(const Attempt& attempt, Outcome known) {
  if (!question_.needs.one_run || !known.example || known.example->is_shortest || known.example->path.loop)
    return known;
  Limits limits = brief_.limits;
  limits.steps = known.example->steps;
  limits.states = std::max<std::size_t>(states_to_shorten, attempt.report.is_by_bits ? 0 : 2 * attempt.report.states);
  for (const Rigour rigour : {Rigour::Exact, Rigour::Rough}) {
    if (rigour == Rigour::Rough && (attempt.rigour == Rigour::Exact || !attempt.report.has_reduced)) break;
    if (const Attempt plain = this->attempt(rigour, limits, false); plain.report.is_broken)
      if (Outcome outcome = confirmed(plain); outcome.kind == Kind::Broken && !outcome.example->path.loop)
        return outcome;
  }
  return known;
}

} // namespace archec::verify
