#include "interfaces/behaviour.hpp"

#include "analysis/automaton.hpp"
#include "base/words.hpp"
#include "interfaces/code/automaton.hpp"
#include "lower/component.hpp"

#include <fmt/core.h>

namespace archec::interfaces {
namespace {

/// A protocol's states have no names, so each goes by what comes next.
std::string text_before(const sys::System& system, const std::vector<Behaviour::Edge>& edges) {
  if (edges.empty()) return "at the end of its protocol";
  std::vector<std::string> next;
  for (const Behaviour::Edge& edge : edges)
    if (std::string text = "`" + text_of(system, *edge.act) + "`"; std::ranges::count(next, text) == 0)
      next.push_back(std::move(text));
  return fmt::format("before {} (line {})", listed(next, "or"), edges[0].act->where.line());
}

void add_protocol(const sys::System& system, const sys::Component& component, Behaviour& behaviour) {
  std::optional<sys::Automaton> automaton = sys::automaton_of(component.protocol.value());
  if (!automaton)
    throw TooLarge(fmt::format("the protocol of `{}` has more than {}", component.name,
                               counted_in_groups(sys::Automaton::most_states, "state")));
  // Whether a protocol may end makes no difference to those that talk to it.
  automaton->may_end.assign(automaton->may_end.size(), false);
  automaton = sys::merged(*automaton, sys::classes_of(*automaton));
  behaviour.is_protocol = true;
  behaviour.states.resize(automaton->may_end.size());
  for (const auto& [from, to, act] : automaton->edges) behaviour.states[from].edges.push_back({act, to});
  for (Behaviour::State& state : behaviour.states) state.text = text_before(system, state.edges);
}

template <class Fill>
const Behaviour& once(std::unique_ptr<Behaviour>& kept, const Fill& fill) {
  if (kept) return *kept;
  auto made = std::make_unique<Behaviour>();
  fill(*made);
  for (const Behaviour::State& state : made->states)
    for (const auto& [act, to] : state.edges) made->alphabet.emplace(act->kind, act->port, act->message);
  kept = std::move(made);
  return *kept;
}

} // namespace

bool has_code(const sys::Component& component) {
  bool sends = false;
  for_each_action(component,
                  [&](const sys::Action& action) { sends = sends || action.kind == sys::Action::Kind::Send; });
  return sends || !component.machine.states.empty() || (!component.handlers.empty() && !component.protocol);
}

std::string text_of(const sys::System& system, const Act& act) {
  if (act.kind == Act::Kind::Internal) return "internal " + act.name;
  return (act.kind == Act::Kind::Send ? "send " : "receive ") + system.messages[act.message].name;
}

const Behaviour& Behaviours::of_protocol(sys::ComponentId component) {
  return once(protocols_[component],
              [&](Behaviour& made) { add_protocol(system(), system().components[component], made); });
}

const Behaviour& Behaviours::of_code(sys::ComponentId component) {
  return once(codes_[component], [&](Behaviour& made) {
    if (has_code(system().components[component]))
      add_code(program_, lower::lower_component(program_, component), made);
    else
      made.states.push_back({"without a link that takes it further"});
  });
}

} // namespace archec::interfaces
