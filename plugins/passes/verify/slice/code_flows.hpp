// The flows through the procedures of parts, faults and the environment.
#pragma once

#include "slice/flows.hpp"

namespace archec::verify {

class CodeFlows {
public:
  /// Whose code it is.
  struct Owner {
    const engine::Instance* instance = nullptr;
    sys::PartId part;
    const prog::Fault* fault = nullptr;
  };
  struct Frame {
    Owner owner;
    const prog::Unit* unit = nullptr; ///< That has the procedure, which may be shared.
    Node runs = 0;
    Node result = 0;
    Nodes locals; ///< The first scalar of each. Parameters come first, and lie in a row.
  };

  explicit CodeFlows(Flows& flows);

  Owner owner_of(sys::PartId part) const { return {&stage_.part(part), part}; }
  Owner owner_of(const prog::Fault& fault) const;
  Owner driver() const { return {&stage_.image.driver}; }
  const Frame& frame(const Owner& owner, prog::ProcedureId procedure) {
    return frame(owner, *owner.instance->unit, procedure);
  }
  /// The conditions of all the part's branches and loops, so far.
  const Nodes& deciders_of(sys::PartId part) { return deciders_[part]; }

private:
  /// Where a statement stands: in which frame, and under which conditions inside it.
  struct Context {
    const Frame& frame;
    Node conditions;
  };
  /// The scalars that a target may be, and what decides which.
  struct Place {
    std::vector<Nodes> candidates;
    Nodes deciders;
  };

  const Frame& frame(const Owner& owner, const prog::Unit& unit, prog::ProcedureId id);
  Node joined(Node a, Node b);
  void effect(const Context& at, Node on, Flow::Kind kind = Flow::Kind::Effect);
  const engine::Crossing& crossing(const prog::Gate& gate, sys::MessageId message) const;

  // In code_flows.cpp. Each gives the conditions under which it returns, or `none`.
  Node block(const prog::Block& block, const Frame& frame, Node conditions);
  Node statement(const prog::Statement& statement, const Context& at);
  Node branch(const prog::Statement& statement, const Context& at);
  Node loop(const prog::Statement& statement, const Context& at);
  Node give(const prog::Statement& statement, const Context& at);
  void call(const prog::Statement& statement, const Context& at);
  void pass(const prog::Statement& statement, const Context& at);
  void set_timer(const prog::Statement& statement, const Context& at);
  void choose(const prog::Statement& statement, const Context& at);
  void act_on_parts(const prog::Statement& statement, const Context& at);

  // In value_flows.cpp
  Nodes read(const prog::Expr& expr, const Context& at);
  Node calculate(const prog::Expr& expr, const Context& at);
  void convert(const prog::Expr& expr, Node result, const Context& at);
  Nodes select(const prog::Expr& choice, const Context& at);
  Nodes constants(const prog::Expr& expr);
  Place place(const prog::Expr& expr, const Context& at);
  void write(const prog::Expr& target, const Nodes& value, const Context& at);
  void may_fail(const Context& at, Node decider);
  void wait_for_room(const engine::Crossing& from, Node result);

  Flows& flows_;
  const Stage& stage_;
  const prog::Types& types_;
  std::deque<Frame> frames_;
  std::map<sys::PartId, Nodes> deciders_;
  std::map<std::tuple<const engine::Instance*, const prog::Unit*, prog::ProcedureId>, const Frame*> known_;
  std::map<std::pair<prog::Gate, sys::MessageId>, const engine::Crossing*> crossings_;
};

} // namespace archec::verify
