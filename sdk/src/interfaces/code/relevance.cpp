#include "interfaces/code/relevance.hpp"

#include <utility>

namespace archec::interfaces {

using prog::Expr;
using prog::Procedure;
using prog::Statement;
using Kind = Statement::Kind;

Relevance::Relevance(const prog::Program& program, const prog::Component& component) : program_(program) {
  for (const std::optional<prog::Activity>& activity : component.activity)
    if (activity) variables_.insert(activity->variable);
  for (const prog::Transition& transition : component.transitions)
    if (transition.attempt) results_.insert(&component.procedures[transition.attempt]);
  for (std::size_t before = ~std::size_t{0}; std::exchange(before, size()) != size();)
    for (const prog::Unit* unit : {&program.shared, static_cast<const prog::Unit*>(&component)})
      for (const Procedure& procedure : unit->procedures) visit(*unit, procedure, procedure.body);
}

std::size_t Relevance::size() const {
  return statements_.size() + variables_.size() + locals_.size() + procedures_.size() + results_.size();
}

bool Relevance::has_place(const Procedure& owner, const Expr& place) const {
  if (place.kind == Expr::Kind::Member || place.kind == Expr::Kind::Element) return has_place(owner, place.operands[0]);
  return place.kind == Expr::Kind::Local ? has_local(owner, place.index) : has_variable(place.index);
}

std::pair<const prog::Unit&, const Procedure&> Relevance::callee_of(const prog::Unit& unit,
                                                                    const Statement& call) const {
  const prog::Unit& home = call.callee.owner == prog::Callee::Owner::Shared ? program_.shared : unit;
  return {home, home.procedures[call.callee.procedure]};
}

bool Relevance::visit(const prog::Unit& unit, const Procedure& owner, const prog::Block& block) {
  bool any = false;
  for (const Statement& statement : block) {
    if (!matters(unit, owner, statement)) continue;
    statements_.insert(&statement);
    procedures_.insert(&owner);
    any = true;
  }
  return any;
}

bool Relevance::matters(const prog::Unit& unit, const Procedure& owner, const Statement& statement) {
  bool needs_operands = false;
  switch (statement.kind) {
  case Kind::Send: return true;
  case Kind::Start:
  case Kind::Stop: return procedures_.contains(&unit.procedures[unit.timers[statement.timer].expiry]);
  case Kind::Call: return call_matters(unit, owner, statement);
  case Kind::Assign:
  case Kind::Choose: needs_operands = has_place(owner, statement.operands[0]); break;
  case Kind::Return:
    if (!has_result(owner)) return procedures_.contains(&owner);
    needs_operands = true;
    break;
  default:
    for (const prog::Block& block : statement.blocks) needs_operands = visit(unit, owner, block) || needs_operands;
  }
  if (needs_operands)
    for (const Expr& operand : statement.operands) read(owner, operand);
  return needs_operands;
}

bool Relevance::call_matters(const prog::Unit& unit, const Procedure& owner, const Statement& call) {
  const Procedure& callee = callee_of(unit, call).second;
  const bool needs_result = call.has_result && has_place(owner, call.operands.back());
  if (!needs_result && !takes_trigger(callee) && !procedures_.contains(&callee)) return false;
  if (needs_result) {
    results_.insert(&callee);
    read(owner, call.operands.back());
  }
  for (std::uint32_t i = 0; i < callee.parameters; ++i)
    if (has_local(callee, i)) read(owner, call.operands[i]);
  return true;
}

void Relevance::read(const Procedure& owner, const Expr& expr) {
  if (expr.kind == Expr::Kind::Variable) variables_.insert(expr.index);
  if (expr.kind == Expr::Kind::Local) locals_.emplace(&owner, expr.index);
  for (const Expr& operand : expr.operands) read(owner, operand);
}

} // namespace archec::interfaces
