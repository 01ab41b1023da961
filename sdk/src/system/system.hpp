// The System: resolved, typed, inherited and instantiated. Nothing downstream meets an ill-formed model.
#pragma once

#include "system/component.hpp"
#include "system/message.hpp"
#include "system/requirement.hpp"
#include "system/test.hpp"

namespace archec::sys {

struct System {
  System() = default;
  System(const System&) = delete; // Its values point into its own pools.
  System& operator=(const System&) = delete;

  std::string name; ///< Empty if the model declares no system.

  Table<Type> types;
  Table<Message> messages;
  Table<Function> functions;
  Table<Component> components; ///< Also those of which there is no part.

  Table<Part> parts;
  Table<Link> links;
  bool leaves_out_links = false; ///< A component of which no system has a part holds links, which are not among these.

  Table<Bus> buses;
  Table<Route> routes;
  std::vector<Binary> binaries;

  Table<Requirement> requirements;
  Table<Observable> observables;
  std::vector<Check> checks; ///< Requirements, then chains, then each part's contract.
  std::vector<MonitorCondition> monitor_conditions;
  std::vector<Bound> bounds;

  Table<FailureMode> failure_modes;
  Table<Case> cases;

  /// What constant texts and lists point to.
  std::deque<std::string> texts;
  std::deque<std::vector<Value>> lists;

  const Component& component_of(PartId part) const { return components[parts[part].component]; }
  const Port& port_at(const LinkEnd& end) const { return component_of(end.part).ports[end.port]; }
  /// Why nothing can be proved of the parts in `whole`, or with none of the system; empty if no part is incomplete.
  std::string incompleteness(PartId whole = {}) const;
  /// Whether `inner` is `outer`, or lies inside it.
  bool lies_in(PartId inner, PartId outer) const {
    while (inner && inner != outer) inner = parts[inner].parent;
    return inner == outer;
  }
};

} // namespace archec::sys
