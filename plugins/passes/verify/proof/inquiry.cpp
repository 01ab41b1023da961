#include "proof/inquiry.hpp"

#include "base/words.hpp"
#include "proof/premises.hpp"
#include "proof/wording.hpp"
#include "search/bitstate.hpp"
#include "search/breadth_first.hpp"
#include "verify/confirmation.hpp"
#include "verify/properties.hpp"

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
  // A quiet step that no real run has can make a value be read while it is unknown.
  const bool has_false_doubts =
      question_.needs.quiet_steps && !rough.report.limit && (rough.report.signs & (sign::doubted | sign::erred)) != 0;
  if (!rough.report.is_broken && !has_false_doubts) return with_real_signs(unbroken(rough));
  if (rough.report.is_broken && question_.trusts(*rough.slice, rough.report))
    if (Outcome outcome = confirmed(rough); outcome.kind == Kind::Broken) return shortened(rough, std::move(outcome));

  const Attempt exact = attempt(Rigour::Exact, brief_.limits, brief_.settings.reduces);
  if (!exact.report.is_broken) return unbroken(exact);
  Outcome outcome = confirmed(exact);
  return outcome.kind == Kind::Broken ? shortened(exact, std::move(outcome)) : outcome;
}

/// Such a step can also be all that ever shows a trigger. While it is cheap, an exact search says what is really seen.
Outcome Inquiry::with_real_signs(Outcome rough) {
  if (rough.kind != Kind::Holds || !question_.needs.quiet_steps || rough.states > states_to_spare) return rough;
  Limits limits = brief_.limits;
  limits.states = states_to_spare;
  const Attempt exact = attempt(Rigour::Exact, limits, false);
  if (!exact.report.is_broken && !exact.report.limit && exact.sampled.empty()) rough.signs = exact.report.signs;
  return rough;
}

Outcome Inquiry::settle_nearby() {
  // A rough run has no more steps than the real ones that it stands for.
  for (const Rigour rigour : {Rigour::Rough, Rigour::Exact}) {
    const Attempt near = attempt(rigour, brief_.limits, false);
    if (!near.report.is_broken)
      return {near.report.limit.value_or(Limit::Steps) == Limit::Steps ? Kind::Holds : Kind::Open};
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
    if (made.report.is_broken || made.report.limit.value_or(Limit::Steps) != Limit::Steps || made.sampled.empty())
      break;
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
  outcome.premises = premises_about_fields(*attempt.slice);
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
    outcome.why = doubt::starved;
  else
    outcome.why = untried_input(*attempt.slice);
  outcome.kind = outcome.why.empty() ? Kind::Holds : Kind::Open;
  outcome.was_cut_short = report.limit == Limit::States;
  outcome.is_out_of_time = report.limit == Limit::Time && !report.is_by_bits;
  return outcome;
}

Outcome Inquiry::confirmed(const Attempt& attempt) const {
  const Report& report = attempt.report;
  Outcome outcome = about(attempt);
  Confirmation found{.charge = {report.finding}};
  if (question_.needs.all_values && !attempt.sampled.empty())
    found.doubt = "it seems to fail, but " + what_was_sampled(attempt.sampled);
  else if (report.path)
    found = confirm(stage_, question_.subject,
                    {.path = *report.path,
                     .tick = sizing_.tick,
                     .is_searched = moves_of(*attempt.slice),
                     .bears = moves_of(*slices_[0]),
                     .is_shortest = is_shortest(attempt)},
                    report.finding, attempt.rigour == Rigour::Exact);
  outcome.kind = found.doubt.empty() ? Kind::Broken : Kind::Open;
  outcome.why = std::move(found.doubt);
  outcome.charge = std::move(found.charge);
  outcome.example = std::move(found.example);
  return outcome;
}

bool Inquiry::is_shortest(const Attempt& attempt) const {
  const Report& report = attempt.report;
  const bool has_stand_ins =
      attempt.rigour == Rigour::Rough &&
      (attempt.slice->drops_steps() || std::ranges::count(report.path->deeds, stage_.quiet, &Deed::move) > 0);
  return question_.needs.one_run && !report.path->loop && !report.has_reduced && !report.is_by_bits && !has_stand_ins;
}

/// Than the limits' steps. A rough run has no more steps than the real ones that it stands for, so the slice may show
/// this without a search of all the parts that have no bearing.
bool Inquiry::has_no_shorter_run(const Attempt& rough, const Limits& limits) {
  const auto is_long_enough = [&](const Attempt& made) {
    return made.sampled.empty() && made.report.steps >= limits.steps;
  };
  return is_long_enough(rough) && (!rough.report.has_reduced || is_long_enough(attempt(Rigour::Rough, limits, false)));
}

/// A reduced search, or one of a slice, may have missed a shorter run. So a plain one is tried, while it is cheap.
Outcome Inquiry::shortened(const Attempt& attempt, Outcome known) {
  if (!question_.needs.one_run || !known.example || known.example->is_shortest || known.example->path.loop)
    return known;
  Limits limits = brief_.limits;
  limits.steps = known.example->steps;
  limits.states = std::max<std::size_t>(states_to_spare, attempt.report.is_by_bits ? 0 : 2 * attempt.report.states);
  known.example->is_shortest = attempt.rigour == Rigour::Rough && has_no_shorter_run(attempt, limits);
  if (known.example->is_shortest) return known;
  for (const Rigour rigour : {Rigour::Exact, Rigour::Rough}) {
    if (rigour == Rigour::Rough && (attempt.rigour == Rigour::Exact || !attempt.report.has_reduced)) break;
    if (const Attempt plain = this->attempt(rigour, limits, false); plain.report.is_broken)
      if (Outcome outcome = confirmed(plain); outcome.kind == Kind::Broken && !outcome.example->path.loop)
        return outcome;
  }
  return known;
}

} // namespace archec::verify
