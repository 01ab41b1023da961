// States and transitions.
#include "arche/write/writers.hpp"

#include "lower/refusal.hpp"
#include "model/priority.hpp"

#include <ranges>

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

std::string source_of(const Repeated<Transition>& statement) {
  return statement.item && statement.item->source ? statement.item->source->text : "";
}

void add_ranks(const State& state, std::multimap<std::string, Rank>& ranks) {
  for (const Repeated<Transition>& each : state.transitions) ranks.emplace(source_of(each), rank_of(each));
  for (const State& child : state.children) add_ranks(child, ranks);
}

/// How many of a block's transitions, in order, must be written before this state in it. `written` have been.
std::size_t count_before(const State& child, std::span<const Repeated<Transition>* const> transitions,
                         std::size_t written) {
  std::multimap<std::string, Rank> inside;
  add_ranks(child, inside);
  if (inside.empty()) return written;
  const Rank first = std::ranges::min(inside | std::views::values);
  while (written < transitions.size() && rank_of(*transitions[written]) < first) ++written;
  // Only another tool's file can have one of them among the state's own.
  for (std::size_t i = 0; i < transitions.size(); ++i)
    for (auto [rival, past] = inside.equal_range(source_of(*transitions[i])); rival != past; ++rival)
      if (!rival->first.empty() && rival->second != rank_of(*transitions[i]) &&
          (rank_of(*transitions[i]) < rival->second) != (i < written))
        throw lower::Refusal(child.name.where,
                             "the order of the transitions from `" + rival->first + "` cannot be kept",
                             "put them next to each other", "not-expressible");
  return written;
}

void write_state(Page& page, const std::string& head, const State& state);

void write_inside(Page& page, const State& state) {
  std::vector<const Repeated<Transition>*> transitions;
  transitions.reserve(state.transitions.size());
  for (const Repeated<Transition>& each : state.transitions) transitions.push_back(&each);
  std::ranges::stable_sort(transitions, {}, [](const auto* each) { return rank_of(*each); });
  std::size_t written = 0;
  for (const State& child : state.children) {
    for (const std::size_t before = count_before(child, transitions, written); written < before; ++written)
      write(page, *transitions[written]);
    const std::string count = child.count ? "[" + syntax::print(*child.count) + "]" : "";
    write_state(page, (child.is_region ? "region " : "state ") + spell_name(child.name) + count, child);
  }
  if (!state.children.empty()) page.blank();
  for (; written < transitions.size(); ++written) write(page, *transitions[written]);
}

void write_state(Page& page, const std::string& head, const State& state) {
  add_doc(page, state.doc);
  add_block(page, state.name.where, head, [&] {
    write_marks(page, state);
    if (!state.entry.empty()) write_actions(page, state.entry[0].where, "entry", state.entry);
    if (!state.exit.empty()) write_actions(page, state.exit[0].where, "exit", state.exit);
    write_inside(page, state);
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
