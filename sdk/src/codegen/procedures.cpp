#include "codegen/procedures.hpp"

#include "program/statements.hpp"

namespace archec::codegen {
namespace {

using prog::Block;
using prog::Expr;

/// As if it could hold all that its type in the target language can.
Expr loosened(const prog::Types& types, Expr place, const Held& held) {
  const sys::Type& type = types[place.type];
  if (type.kind != sys::Type::Kind::Real) {
    place.range = held(type);
  } else if (type.range || types.grid_of(place.type) != nullptr) {
    place.type = sys::types::real;
    place.range = types.range_of(place.type);
  }
  return place;
}

} // namespace

prog::Block first_values(const prog::Types& types, const prog::Unit& unit) {
  prog::Block settings;
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    const prog::Variable& own = unit.variables[i];
    settings.push_back(assign(prog::variable(types, unit, i),
                              own.initial.known() ? prog::constant(own.initial, own.type) : zero(types, own.type),
                              own.where));
  }
  return settings;
}

prog::Block with_lowest_choices(const prog::Types& types, prog::Block body) {
  for (prog::Statement& statement : body)
    if (const prog::Expr& target = statement.operands.at(0); statement.kind == prog::Statement::Kind::Choose)
      statement = prog::assign(target, fit(types, prog::constant(statement.among[0].low, target.type), target.type));
  return body;
}

Block checks_of(const prog::Types& types, const Expr& place, Location where, const Held& held) {
  Block checks;
  for (std::size_t i = 0; i < types.pieces_in(place.type); ++i)
    prog::append(checks, checks_of(types, piece(types, place, i), where, held));
  if (!types[place.type].is_scalar() || types[place.type].kind == sys::Type::Kind::Bool) return checks;
  if (Expr fitted = fit(types, loosened(types, place, held), place.type, where); fitted.kind == Expr::Kind::Fit)
    checks.push_back(prog::assign(place, std::move(fitted), where));
  return checks;
}

Block with_checks(const prog::Types& types, Block block, const FindCallee& find, const Held& held) {
  Block checked;
  for (prog::Statement& statement : block) {
    for (Block& inner : statement.blocks) inner = with_checks(types, std::move(inner), find, held);
    const prog::Procedure* callee = statement.has_result ? &find(statement.callee) : nullptr;
    Block checks;
    if (callee != nullptr && callee->role == prog::Procedure::Role::Extern)
      checks = checks_of(types, statement.operands.back(), callee->where, held);
    checked.push_back(std::move(statement));
    prog::append(checked, std::move(checks));
  }
  return checked;
}

const Tidied& Procedures::code_of(prog::ProcedureId id) {
  if (!code_.contains(id)) code_[id] = shape_(of_.procedures[id]);
  return code_[id];
}

std::vector<prog::ProcedureId> Procedures::callees_of(prog::ProcedureId id) {
  std::vector<prog::ProcedureId> callees;
  for_each_statement(code_of(id).procedure.body, [&](const prog::Statement& statement) {
    if (statement.kind == prog::Statement::Kind::Call && statement.callee.owner == prog::Callee::Owner::Own)
      callees.push_back(statement.callee.procedure);
  });
  return callees;
}

void Procedures::need(prog::ProcedureId id) {
  if (!id || !needed_.insert(id).second) return;
  for (const prog::ProcedureId callee : callees_of(id)) need(callee);
}

} // namespace archec::codegen
