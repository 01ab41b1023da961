#include "tracing/elements.hpp"

namespace archec::tracing {
namespace {

/// "Idle -> Braking on GO"
std::string text_of(const sys::Machine& machine, const sys::Transition& transition) {
  std::string text = transition.from_any ? "*" : machine.states[transition.source].name;
  if (transition.target) text += " -> " + machine.states[transition.target].name;
  return transition.trigger.text.empty() ? text : text + " " + transition.trigger.text;
}

} // namespace

const char* noun_for(sys::Element::Kind kind) {
  static constexpr std::array nouns{"component", "part", "port", "function", "state", "transition", "message"};
  return nouns.at(static_cast<std::size_t>(kind));
}

std::string name_of(const sys::System& system, const sys::Element& element) {
  if (element.kind != sys::Element::Kind::Transition) return element.name;
  for (const sys::Component& component : system.components)
    for (const sys::Transition& transition : component.machine.transitions)
      if (transition.where == element.where) return element.name + ": " + text_of(component.machine, transition);
  return element.name;
}

} // namespace archec::tracing
