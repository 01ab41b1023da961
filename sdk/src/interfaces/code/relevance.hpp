// Which of a component's code can bear on its states, on what takes a message, and on which messages it sends.
#pragma once

#include "program/program.hpp"

#include <set>

namespace archec::interfaces {

class Relevance {
public:
  Relevance(const prog::Program& program, const prog::Component& component);

  bool has(const prog::Statement& statement) const { return statements_.contains(&statement); }
  bool has_variable(std::uint32_t index) const { return variables_.contains(index); }
  bool has_local(const prog::Procedure& owner, std::uint32_t index) const { return locals_.contains({&owner, index}); }
  /// Of a variable or a local, or a piece of one.
  bool has_place(const prog::Procedure& owner, const prog::Expr& place) const;
  bool has_result(const prog::Procedure& procedure) const { return results_.contains(&procedure); }

  /// `unit` is the caller's.
  std::pair<const prog::Unit&, const prog::Procedure&> callee_of(const prog::Unit& unit,
                                                                 const prog::Statement& call) const;

private:
  std::size_t size() const;
  bool visit(const prog::Unit& unit, const prog::Procedure& owner, const prog::Block& block);
  bool matters(const prog::Unit& unit, const prog::Procedure& owner, const prog::Statement& statement);
  bool call_matters(const prog::Unit& unit, const prog::Procedure& owner, const prog::Statement& call);
  void read(const prog::Procedure& owner, const prog::Expr& expr);

  const prog::Program& program_;
  std::set<const prog::Statement*> statements_;
  std::set<std::uint32_t> variables_;
  std::set<std::pair<const prog::Procedure*, std::uint32_t>> locals_;
  std::set<const prog::Procedure*> procedures_; ///< Those that do something that matters.
  std::set<const prog::Procedure*> results_;
};

/// Whether running it means that the component has taken a trigger.
inline bool takes_trigger(const prog::Procedure& procedure) {
  return procedure.role == prog::Procedure::Role::Fire || procedure.role == prog::Procedure::Role::Handler;
}

} // namespace archec::interfaces
