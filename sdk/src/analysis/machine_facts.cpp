#include "analysis/machine_facts.hpp"

#include "analysis/guards.hpp"
#include "analysis/reachability.hpp"

namespace archec::sys {
namespace {

using Defect = MachineFacts::Defect;

Defect defect_of_absent(const Trigger& trigger) {
  if (trigger.kind == Trigger::Kind::Event) return Defect::NeverRaised;
  return trigger.kind == Trigger::Kind::Stale ? Defect::NeverStale : Defect::NotReceived;
}

} // namespace

MachineFacts::MachineFacts(const System& system, const Component& component)
    : machine_(component.machine), tree_(machine_), priority_(machine_, tree_), triggers_(component),
      firing_(machine_, tree_, priority_, triggers_), transitions_(machine_.transitions.size()),
      from_(machine_.states.size()) {
  read_guards(system, component);
  find_shadows();
  find_paths(component);
  find_rest();
}

void MachineFacts::read_guards(const System& system, const Component& component) {
  GuardReader cautious(system, component, tree_, GuardReader::Reading::Cautious);
  GuardReader as_meant(system, component, tree_, GuardReader::Reading::AsMeant);
  for (const TransitionId id : machine_.transitions.ids()) {
    const Transition& transition = machine_.transitions[id];
    const StateId disabling = priority_.disabled_in(id);
    const Condition offered = disabling ? Condition::in_state(disabling, false) : Condition(true);
    OfTransition& facts = transitions_[id.index()];
    if (!triggers_.can_occur(transition.trigger))
      facts.defect = defect_of_absent(transition.trigger);
    else if (disabling && tree_.within(transition.source, disabling))
      facts.defect = Defect::TargetIsActive;
    else if (!cautious.read(transition, true).can_hold_with(offered, tree_))
      facts.defect = Defect::FalseGuard;
    facts.unguarded = !transition.guard.debounce && !cautious.read(transition, false).can_hold();
    facts.enabled = as_meant.read(transition, true);
    if (disabling) facts.enabled = Condition::both(facts.enabled, offered, tree_);
  }
}

void MachineFacts::find_shadows() {
  TriggerIndex unguarded(machine_, tree_, priority_, triggers_);
  for (const TransitionId id : priority_.in_order()) {
    const Transition& transition = machine_.transitions[id];
    OfTransition& facts = transitions_[id.index()];
    if (facts.defect != Defect::None) continue;
    for (const TransitionId earlier : unguarded.before(id, transition.source, false)) {
      if (machine_.transitions[earlier].from_any != transition.from_any || !triggers_.covers(earlier, id)) continue;
      const bool for_good = hides_for_good(earlier, id);
      if (for_good || !facts.shadowed_by) facts.shadowed_by = earlier;
      if (for_good) {
        facts.defect = Defect::Shadowed;
        break;
      }
    }
    if (facts.unguarded && facts.defect == Defect::None) unguarded.add(id);
  }
}

/// `* -> X` lets a later transition through while X is active.
bool MachineFacts::hides_for_good(TransitionId earlier, TransitionId later) const {
  const StateId gap = priority_.disabled_in(earlier);
  if (!gap || !tree_.can_be_active_together(gap, machine_.transitions[later].source)) return true;
  return tree_.within(gap, priority_.disabled_in(later));
}

void MachineFacts::find_paths(const Component& component) {
  std::vector<bool> fire(transitions_.size());
  for (const TransitionId id : machine_.transitions.ids()) fire[id.index()] = defect(id) == Defect::None;
  reachable_ = reachable_states(component, tree_, fire);
  for (const TransitionId id : priority_.in_order()) {
    const Transition& transition = machine_.transitions[id];
    if (!transition.from_any) from_[transition.source.index()].push_back(id);
    if (!is_reachable(transition.source)) fire[id.index()] = false;
    if (fire[id.index()]) firing_.add(id);
  }
  way_out_ = states_with_a_way_out(machine_, tree_, fire);
}

void MachineFacts::find_rest() {
  at_rest_.resize(machine_.states.size());
  for (const Transition& transition : machine_.transitions)
    if (transition.from_any) at_rest_[transition.target.index()] = true;
  for (const StateId id : machine_.states.ids()) {
    const State& state = machine_.states[id];
    if (state.final || state.end || (state.parent && is_at_rest(state.parent))) at_rest_[id.index()] = true;
  }
}

std::vector<TransitionId> MachineFacts::tried_before(TransitionId id) const {
  const StateId source = machine_.transitions[id].source;
  std::vector<TransitionId> found = firing_.before(id, source, true);
  for (StateId outer = machine_.states[source].parent; outer; outer = machine_.states[outer].parent)
    std::ranges::copy(firing_.before(id, outer, false), std::back_inserter(found));
  const auto by_priority = [&](TransitionId a, TransitionId b) { return priority_.comes_before(a, b); };
  if (!std::ranges::is_sorted(found, by_priority)) std::ranges::sort(found, by_priority);
  return found;
}

MachineFacts::Overlap MachineFacts::overlap(TransitionId a, TransitionId b) const {
  const Condition& first = transitions_[a.index()].enabled;
  const Condition& second = transitions_[b.index()].enabled;
  if (!first.can_hold_with(second, tree_)) return Overlap::Never;
  return first.is_exact() && second.is_exact() ? Overlap::Possible : Overlap::Unknown;
}

} // namespace archec::sys
