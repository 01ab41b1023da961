// An observer hears of each step, and of the end of an instant in which one of its clocks runs out.
#include "machines.hpp"

#include "../questions.hpp"
#include "flat/export/export.hpp"

namespace archec::uppaal {
namespace {

CellId broken_flag_of(const Watch& watch) {
  for (const Goal& goal : watch.goals)
    if (goal.role == Goal::Role::Claim && form_of(goal) == Form::Never) return flag_of(goal);
  return none;
}

/// Those that say that it waits for something.
std::vector<CellId> waiting_flags_of(Wiring& wiring, Owner owner) {
  std::vector<CellId> flags;
  for (CellId id = 0; id < wiring.net.cells.size(); ++id)
    if (const Cell& cell = wiring.net.cells[id]; cell.owner == owner && cell.is_kept() &&
                                                 cell.sort == flat::Sort::Bool &&
                                                 (cell.name == "following" || cell.name == "pending"))
      flags.push_back(id);
  return flags;
}

/// Once it is broken it waits for nothing, so that one location will do.
Block until_broken(Wiring& wiring, Owner owner, CellId broken, Block code) {
  if (broken == none) return code;
  const Net& net = wiring.net;
  Block ending;
  for (const Alarm* alarm : wiring.alarms_of(owner))
    flat::append(ending, {flat::stop_timer(alarm->timer), alarm->runs.set(false)});
  for (const CellId flag : waiting_flags_of(wiring, owner)) ending.push_back(flat::assign(flag, flat::truth(false)));
  if (wiring.is_crowded) code.push_back(when(*wiring.is_crowded, {flat::assign(broken, flat::truth(true))}));
  code.push_back(when(net.read(broken), std::move(ending)));
  return {when(!net.read(broken), std::move(code))};
}

std::vector<Reaction> reactions_of(Wiring& wiring, Owner owner, CellId broken) {
  const Watch& watch = wiring.net.watches[owner.index];
  std::vector<Reaction> reactions{
      {{.sync = hearing(wiring.stepped)}, until_broken(wiring, owner, broken, watch.step), wiring.observed, true}};
  Term is_due = flat::truth(false);
  for (const Alarm* alarm : wiring.alarms_of(owner)) is_due = is_due | (alarm->runs & flat::is_due(alarm->timer));
  if (is_due.is(false)) return reactions;
  Block close{flat::require(is_due)};
  flat::append(close, until_broken(wiring, owner, broken, watch.close));
  reactions.push_back({{.sync = hearing(wiring.instant_over)}, std::move(close)});
  return reactions;
}

std::string description_of(const Net& net, std::uint32_t watch) {
  const auto has_it = [&](const flat::Check& check) { return std::ranges::count(check.watches, watch) > 0; };
  const verify::Matter& matter = std::ranges::find_if(net.checks, has_it)->matter;
  const std::string title = matter.title.empty() ? "" : ", " + matter.title;
  return flat::with_source("The observer of " + net.watches[watch].name + title, matter.where) + ".";
}

} // namespace

Machine observer(Wiring& wiring, std::uint32_t watch, ChannelId chosen, const std::optional<Ref>& judges_ctl) {
  const Net& net = wiring.net;
  const Owner owner{Owner::Kind::Watch, watch};
  const CellId broken = broken_flag_of(net.watches[watch]);
  Plan plan{{"Watch " + net.name_of(owner), description_of(net, watch), owner},
            waiting_flags_of(wiring, owner),
            reactions_of(wiring, owner, broken)};
  if (broken != none) plan.cells.insert(plan.cells.begin(), broken);
  for (const Alarm* alarm : wiring.alarms_of(owner)) plan.cells.push_back(alarm->runs.cell);
  plan.open = [&](Machine& machine, const Plan::SiteFor& site_for) {
    if (chosen != none) machine.automaton.add({"Off"});
    Edge choosing{.to = site_for(Setting(machine.located.size())), .sync = hearing(chosen)};
    if (judges_ctl && net.watches[watch].subject.is_ctl()) choosing.updates = {set(*judges_ctl, flat::truth(true))};
    if (chosen != none) machine.automaton.edges.push_back(std::move(choosing));
    if (broken == none) return;
    // A query names it, even if no edge leads there.
    Setting at_end(machine.located.size());
    at_end[0] = 1;
    machine.automaton.broken = site_for(at_end);
  };
  Machine machine = machine_for(wiring, std::move(plan));
  name_sites(wiring, machine, [&](const Setting& setting) {
    if (broken != none && setting[0] != 0) return "Broken";
    return std::ranges::count(setting, 1) > 0 ? "Waiting" : "Idle";
  });
  return machine;
}

} // namespace archec::uppaal
