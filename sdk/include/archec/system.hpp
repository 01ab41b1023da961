// A checked model, as rules see it.
#pragma once

#include <archec/contract.hpp>
#include <archec/diagnostic.hpp>
#include <archec/machine.hpp>
#include <archec/message.hpp>

namespace archec {

class Port : public Handle {
public:
  const std::string& name() const;
  Location where() const;
  /// May be empty.
  const std::string& medium() const;
  /// A port that lists no message takes any.
  bool takes_any() const;
  std::vector<Message> receives() const;
  std::vector<Message> sends() const;
};

/// A time within which a part must act.
class Deadline : public Handle {
public:
  Nanoseconds length() const;
  Location where() const;
  /// What sets it, such as "the requirement `REQ-1`" or "`stale-after` at `beat`".
  const std::string& text() const;
};

/// A component with its parameters bound: one that parts give different values is here once for each.
class Component : public Handle {
public:
  const std::string& name() const;
  Location where() const;
  std::vector<Port> ports() const;
  std::vector<Clause> contract() const;
  /// At every depth, each before those inside it.
  std::vector<State> states() const;
  /// In the order written, its own before those that it inherits.
  std::vector<Transition> transitions() const;
  bool calls_goto() const;
};

class Part : public Handle {
public:
  /// Its whole path: "wheel[2].sensor".
  const std::string& name() const;
  Location where() const;
  Component component() const;
  /// From its guarantees, its timers, and the requirements and chains that wait for it.
  std::vector<Deadline> deadlines() const;
};

class Link : public Handle {
public:
  Location where() const;
  Part from_part() const;
  Port from_port() const;
  Part to_part() const;
  Port to_port() const;
  /// Whether some message can pass it, in either direction that it has.
  bool carries_a_message() const;
};

class Thread : public Handle {
public:
  const std::string& name() const;
  Location where() const;
  std::optional<Nanoseconds> period() const;
  /// With the parts inside those that it lists, unless another thread lists them.
  std::vector<Part> parts() const;
};

class Requirement : public Handle {
public:
  const std::string& id() const;
  Location where() const;
  const std::string& title() const;
  const std::string& text() const;
};

/// A use of a fault's verb, in a test case or a failure mode.
class Fault : public Handle {
public:
  const std::string& verb() const;
  Location where() const;
  /// An error if there is no such verb, or its plugin refuses the target or the arguments; a hint if that plugin may
  /// not be loaded.
  std::optional<Diagnostic> problem() const;
};

class System : public Handle {
public:
  /// Empty if the model declares no system.
  const std::string& name() const;
  std::vector<Message> messages() const;
  /// All but those that are only there to be extended.
  std::vector<Component> components() const;
  std::vector<Part> parts() const;
  std::vector<Link> links() const;
  std::vector<Bus> buses() const;
  std::vector<Thread> threads() const;
  std::vector<Requirement> requirements() const;
  /// For each sender and receiver that links join, also through the ports of composites.
  std::vector<Obligation> obligations() const;
  std::vector<Fault> faults() const;
};

} // namespace archec
