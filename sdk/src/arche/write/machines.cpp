// States and transitions.
#include "arche/write/writers.hpp"

namespace archec::arche {
namespace {

using namespace model;

void write_marks(Page& page, const State& state) {
  const Page::From from(page, state.name.where);
  if (state.initial) page.add("pseudo initial");
  if (state.final) page.add("pseudo final");
  if (state.end) page.add("pseudo end");
  if (state.progress) page.add("progress");
  if (state.history != History::None) page.add(state.history == History::Deep ? "history deep" : "history");
  if (!state.satisfies.empty()) page.add("satisfies " + spell_ids(state.satisfies));
}

void write_state(Page& page, const std::string& head, const State& state) {
  add_doc(page, state.doc);
  add_block(page, state.name.where, head, [&] {
    write_marks(page, state);
    if (!state.entry.empty()) write_actions(page, state.entry[0].where, "entry", state.entry);
    if (!state.exit.empty()) write_actions(page, state.exit[0].where, "exit", state.exit);
    for (const State& child : state.children) {
      const std::string count = child.count ? "[" + syntax::print(*child.count) + "]" : "";
      write_state(page, (child.is_region ? "region " : "state ") + spell_name(child.name) + count, child);
    }
    if (!state.children.empty() && !state.transitions.empty()) page.blank();
    write_all(page, state.transitions);
  });
}

} // namespace

std::string spell_trigger(const Trigger& trigger) {
  switch (trigger.kind) {
  case Trigger::Kind::On: return "on " + spell_reference(trigger.name);
  case Trigger::Kind::Stale: return "on stale " + spell_reference(trigger.name);
  case Trigger::Kind::After: return "after " + syntax::print_value(trigger.delay.value_or(Expr()));
  case Trigger::Kind::Sometime: return "sometime";
  case Trigger::Kind::Maybe: return "maybe";
  default: return "";
  }
}

void write(Page& page, const Transition& transition) {
  const std::string source = transition.source ? spell_leading(*transition.source) : "*";
  std::string head = source;
  if (transition.target) head += " -> " + syntax::print(*transition.target);
  if (transition.trigger.kind != Trigger::Kind::None) head += " " + spell_trigger(transition.trigger);
  if (transition.guard) head += " if " + syntax::print(*transition.guard);
  if (transition.debounce) head += " for " + syntax::print_value(*transition.debounce);
  if (transition.is_else) head += " else";
  if (transition.preempts) head += " preempts";
  if (!transition.satisfies.empty()) head += " satisfies " + spell_ids(transition.satisfies);
  add_doc(page, transition.doc);
  if (transition.effect.empty() && head != source)
    add_line(page, transition.where, head);
  else
    write_actions(page, transition.where, head + " do", transition.effect);
}

void write_machine(Page& page, const State& machine) { write_state(page, "states", machine); }

} // namespace archec::arche
