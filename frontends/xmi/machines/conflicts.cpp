#include "machines/conflicts.hpp"

#include "analysis/machine_facts.hpp"

#include <set>

namespace archec::xmi {
namespace {

/// Those that are meant to depend on the order have `else`, or a comment that says so. A proof takes a spontaneous
/// transition, and a guard in words, either way.
bool has_rival(const sys::Machine& machine, const sys::MachineFacts& facts, sys::TransitionId id) {
  const sys::Transition& later = machine.transitions[id];
  if (!later.doc.empty() || later.guard.kind == sys::Guard::Kind::Else ||
      later.trigger.kind == sys::Trigger::Kind::Sometime || later.trigger.kind == sys::Trigger::Kind::Maybe)
    return false;
  return std::ranges::any_of(facts.tried_before(id), [&](sys::TransitionId other) {
    const sys::Transition& earlier = machine.transitions[other];
    return earlier.source == later.source && earlier.preempts == later.preempts &&
           earlier.guard.kind != sys::Guard::Kind::Words &&
           facts.overlap(other, id) != sys::MachineFacts::Overlap::Never;
  });
}

} // namespace

void report_conflicts(Translation& t, const sys::System& system) {
  std::set<std::string> reported;
  for (const sys::Component& component : system.components) {
    const sys::Machine& machine = component.machine;
    if (machine.states.empty()) continue;
    const sys::MachineFacts facts(system, component);
    const auto is_it = [&](const model::Component& each) { return each.name.text == component.name; };
    for (const sys::TransitionId id : machine.transitions.ids()) {
      const sys::Transition& transition = machine.transitions[id];
      if (!has_rival(machine, facts, id)) continue;
      withhold_proofs(*std::ranges::find_if(t.file.components, is_it), "the free choice of a transition",
                      transition.where);
      if (reported.insert(transition.where.text()).second)
        t.ledger.losses().skip(
            "free choice of a transition", {machine.states[transition.source].name, transition.where},
            "two may be enabled at once: UML can take either, and archec takes the same one each time. "
            "Make their guards exclude each other, or write `else`");
    }
  }
}

} // namespace archec::xmi
