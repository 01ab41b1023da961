// Components, with what they inherit merged in, and the parts and links that instantiate them.
#pragma once

#include "system/contract.hpp"
#include "system/machine.hpp"

#include <algorithm>

namespace archec::sys {

struct Port {
  std::string name;
  Location where;
  std::string doc;
  bool input = false;
  bool output = false;
  std::string medium; ///< May be empty.
  /// With those of its port type and interfaces. If both lists are empty, it takes any message.
  std::vector<MessageId> receives;
  std::vector<MessageId> sends;
  std::optional<Nanoseconds> stale_after;

  bool takes_any() const { return receives.empty() && sends.empty(); }
  bool can_receive(MessageId message) const {
    return input && (takes_any() || std::ranges::count(receives, message) > 0);
  }
  bool can_send(MessageId message) const { return output && (takes_any() || std::ranges::count(sends, message) > 0); }
};

struct Variable {
  std::string name;
  Location where;
  std::string doc;
  TypeId type;
  Value initial;
};

struct Event {
  std::string name;
  Location where;
};

struct Handler {
  Trigger trigger;
  Body body;
};

struct Task {
  std::string name;
  Location where;
  Body body;
};

/// One line of a protocol. `loop` and `opt` have one branch; `alt` and `par` have several.
struct Interaction {
  enum class Kind : std::uint8_t { Send, Receive, Internal, Loop, Alt, Opt, Par };

  Kind kind = Kind::Internal;
  Location where;
  PortId port;
  MessageId message;
  std::string name; ///< Of an internal action.
  std::vector<std::vector<Interaction>> branches;
};

/// A component with its parameters bound. Each set of values that parts give it is a variant of its own.
struct Component {
  std::string name;
  Location where;
  std::string doc;
  /// Others extend it and no part is one. It has been type-checked, but may be incomplete by design.
  bool abstract = false;
  Table<Variable> parameters; ///< Each one's `initial` is its value.
  Table<Port> ports;
  Table<Variable> variables;
  Table<Event> events;
  Table<Function> functions;
  Body init;
  std::vector<Handler> handlers;
  std::vector<Task> tasks;
  std::vector<Clause> contract; ///< Inherited clauses, its own, and then those of its ports' types and interfaces.
  Machine machine;
  std::optional<std::vector<Interaction>> protocol;
  std::string incomplete; ///< Why it may do more than the model says; empty if it does not.
};

/// Calls `visit` for every block of actions in the component.
template <class Visit>
void for_each_body(const Component& component, const Visit& visit) {
  visit(component.init);
  for (const Function& function : component.functions) visit(function.body);
  for (const Handler& handler : component.handlers) visit(handler.body);
  for (const Task& task : component.tasks) visit(task.body);
  for (const Transition& transition : component.machine.transitions) visit(transition.effect);
  for (const State& state : component.machine.states) {
    visit(state.entry);
    visit(state.exit);
  }
}

/// Calls `visit` for every action of every body.
template <class Visit>
void for_each_action(const Component& component, const Visit& visit) {
  for_each_body(component, [&](const Body& body) { for_each_action(body.actions, visit); });
}

struct Part {
  std::string name; ///< Its whole path: "wheel[2].sensor".
  Location where;
  ComponentId component;
  PartId parent; ///< None at the top of the system. A parent comes before its children.
};

struct LinkEnd {
  PartId part;
  PortId port;
  /// The port of the composite that holds the link, seen from inside: there an input gives and an output takes.
  bool own = false;

  auto operator<=>(const LinkEnd&) const = default;
};

struct Link {
  Location where;
  LinkEnd from;
  LinkEnd to;
  bool both_ways = false;
  Nanoseconds least_latency = 0;
  Nanoseconds greatest_latency = 0;
  std::uint32_t queue = 16;
  bool lossy = false;
};

struct Thread {
  std::string name;
  Location where;
  std::optional<Nanoseconds> period;
  std::vector<PartId> runs; ///< As listed; the parts inside them run there too.
};

struct Binary {
  std::string name;
  Location where;
  std::vector<Thread> threads;
};

} // namespace archec::sys
