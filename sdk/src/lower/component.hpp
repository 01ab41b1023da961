// What the pieces of one component's lowering share.
#pragma once

#include "analysis/priority.hpp"
#include "lower/sends.hpp"

namespace archec::lower {

/// A component, as its own actions see it.
class Inside final : public Place {
public:
  Inside(Program& program, UnitBuilder& unit, const sys::Component& written, Component& made);

  Expr read(const sys::Expr& name) override;
  const sys::Function& function_of(const sys::Expr& call) override;
  Callee callee_of(const sys::Expr& call, std::span<const Expr> arguments) override;
  void send(const sys::Action& action, Expr fields, Block& out) override;
  void ask(const sys::Action& action, Block& out) override;

  Expr is_active(sys::StateId state) const;
  /// The variable that says which of a block's states is active: 0 for none, and then in the order written.
  Expr active_in(sys::StateId block) const;
  std::int64_t number_of(sys::StateId state) const { return made.activity[state.index()]->value; }

  /// Actions as statements of `procedure`. With a `return` among them, they get a procedure of their own.
  void add_actions(const sys::Body& body, Procedure& procedure, Block& out, const std::optional<Expr>& trigger = {});

  const sys::Component& written;
  const sys::Machine& machine;
  Component& made;
  Types& types;
  Sends sends;

  /// The target of the last `goto`: 0 for none, and then as in `goto_targets`. Nothing if the component has no `goto`.
  std::optional<Expr> going;
  std::vector<sys::StateId> goto_targets;

  /// A ring of the events that have been raised.
  struct Events {
    Expr ring;
    Expr oldest;
    Expr pending;
    Expr overrun;
    ProcedureId raise; ///< Takes the event.
  };
  std::optional<Events> events;

private:
  void add_state_variables();
  void add_goto_variable();
  void add_events();
};

/// Whether a state is active, in a component whose variables are those of `part`, or else the unit's own.
Expr activity_of(const Types& types, const Component& component, sys::StateId state, sys::PartId part = {});

// In steps.cpp
Component lower_component(Program& program, sys::ComponentId id);

// In tasks.cpp
struct TaskCode {
  ProcedureId run; ///< Up to its first `await`, and then from each to the next.
  TimerId wait;    ///< None if it never waits.
};
TaskCode lower_task(Inside& inside, std::uint32_t index);

// In protocol.cpp
class Protocol {
public:
  explicit Protocol(Inside& inside);
  /// Takes the message, if the protocol awaits it.
  Block receive(sys::PortId port, sys::MessageId message, Procedure& step) const;
  /// Whether a `send` or an `internal` can be done.
  const Expr& is_enabled(std::size_t transition) const { return enabled_[transition]; }

private:
  Inside& inside_;
  Expr at_;
  std::vector<Expr> enabled_;
  /// The transitions that take each message at each port, by the state that they leave.
  std::map<std::pair<sys::PortId, sys::MessageId>, std::map<std::int64_t, std::vector<ProcedureId>>> receives_;
};

} // namespace archec::lower
