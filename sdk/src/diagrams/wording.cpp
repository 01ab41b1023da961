#include "diagrams/diagrams.hpp"

#include "system/naming.hpp"

#include <fmt/format.h>

namespace archec::diagrams {
namespace {

using Kind = sys::Action::Kind;
using Words = std::vector<std::string>;

struct Summary {
  const sys::System& system;
  const sys::Component& component;

  /// Empty for one that changes nothing outside its body.
  std::string assignment(const sys::Action& action) const {
    const sys::Expr& whole = sys::whole_of(action.operands[0]);
    if (whole.op != sys::Op::Variable) return {};
    const sys::Variable& variable = component.variables[sys::VariableId(whole.index)];
    const sys::Expr& value = action.operands[1];
    if (&whole != action.operands.data() || value.op != sys::Op::Constant) return "set " + variable.name;
    return variable.name + " = " + sys::value_text(system, variable.type, value.value);
  }

  std::string of(const sys::Action& action) const {
    if (action.kind == Kind::Assign) return assignment(action);
    if (action.kind == Kind::Send) return "send " + system.messages[action.message].name;
    if (action.kind == Kind::Raise) return "raise " + component.events[action.event].name;
    if (action.kind == Kind::Goto) return "goto " + component.machine.states[action.state].name;
    if (action.kind == Kind::Evaluate && action.operands[0].op == sys::Op::CallOwn)
      return component.functions[sys::FunctionId(action.operands[0].index)].name + "()";
    const std::string body = of(action.body);
    const std::string otherwise = of(action.otherwise);
    if (body.empty() && otherwise.empty()) return {};
    if (action.kind != Kind::If) return fmt::format("repeat {{ {} }}", body);
    if (body.empty() || otherwise.empty()) return fmt::format("if … {{ {} }}", body + otherwise);
    return fmt::format("if … {{ {} }} else {{ {} }}", body, otherwise);
  }

  std::string of(const std::vector<sys::Action>& actions) const {
    Words deeds;
    for (const sys::Action& action : actions)
      if (std::string deed = of(action); !deed.empty()) deeds.push_back(std::move(deed));
    return fmt::format("{}", fmt::join(deeds, "; "));
  }
};

} // namespace

std::string heading_of(const sys::Port& port) {
  const char* direction = port.input && port.output ? "inout" : (port.input ? "in" : "out");
  return fmt::format("{} {}{}", direction, port.name, port.medium.empty() ? "" : ": " + port.medium);
}

std::vector<sys::MessageId> messages_on(const sys::System& system, const sys::Link& link) {
  const sys::Port& from = system.port_at(link.from);
  const sys::Port& to = system.port_at(link.to);
  const auto crosses = [&](const sys::LinkEnd& giver, const sys::LinkEnd& taker, sys::MessageId message) {
    const auto passes = [&](const sys::LinkEnd& end, bool outwards) {
      return outwards != end.own ? system.port_at(end).can_send(message) : system.port_at(end).can_receive(message);
    };
    return passes(giver, true) && passes(taker, false);
  };
  std::vector<sys::MessageId> messages;
  for (const auto* listed : {&from.sends, &from.receives, &to.sends, &to.receives})
    for (const sys::MessageId message : *listed)
      if (std::ranges::count(messages, message) == 0 &&
          (crosses(link.from, link.to, message) || (link.both_ways && crosses(link.to, link.from, message))))
        messages.push_back(message);
  return messages;
}

std::string manner_of(const sys::Link& link) {
  Words words;
  if (link.greatest_latency > link.least_latency)
    words.push_back(format_duration(link.least_latency) + ".." + format_duration(link.greatest_latency));
  else if (link.least_latency > 0)
    words.push_back(format_duration(link.least_latency));
  if (link.queue != sys::Link().queue) words.push_back(fmt::format("queue {}", link.queue));
  if (link.lossy) words.emplace_back("lossy");
  return fmt::format("{}", fmt::join(words, ", "));
}

Words cause_of(const sys::Transition& transition) {
  using Guard = sys::Guard::Kind;
  const sys::Guard& guard = transition.guard;
  Words words;
  if (!transition.trigger.text.empty()) words.push_back(transition.trigger.text);
  if (guard.kind == Guard::Else) words.emplace_back("[else]");
  if (guard.kind == Guard::Words) words.push_back("[“" + guard.text + "”]");
  if (guard.kind == Guard::Condition)
    words.push_back(
        fmt::format("[{}{}]", guard.text, guard.debounce ? " for " + format_duration(*guard.debounce) : ""));
  if (transition.preempts) words.emplace_back("(preempts)");
  return words;
}

std::string deeds_of(const sys::System& system, const sys::Component& component, const sys::Body& body) {
  return Summary{system, component}.of(body.actions);
}

} // namespace archec::diagrams
