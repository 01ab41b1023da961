#include "code/body.hpp"
#include "code/single_exit.hpp"

#include "program/statements.hpp"

namespace archec::c {
namespace {

using prog::Block;
using prog::Expr;

/// As if it could hold all that its C type can.
Expr loosened(const prog::Types& types, Expr place) {
  const sys::Type& type = types[place.type];
  if (type.kind != sys::Type::Kind::Real) {
    const Range bits = sys::limits_of(type);
    place.range = limits_of(!type.is_signed && type.bits > 32 ? Scalar::U64 : narrowest(bits));
  } else if (type.range || types.grid_of(place.type) != nullptr) {
    place.type = sys::types::real;
    place.range = types.range_of(place.type);
  }
  return place;
}

Block with_checks(const prog::Types& types, Block block, const Scope& scope) {
  Block checked;
  for (prog::Statement& statement : block) {
    for (Block& inner : statement.blocks) inner = with_checks(types, std::move(inner), scope);
    const prog::Procedure* callee = statement.has_result ? &scope.procedure_of(statement.callee) : nullptr;
    Block checks;
    if (callee != nullptr && callee->role == prog::Procedure::Role::Extern)
      checks = checks_of(types, statement.operands.back(), callee->where);
    checked.push_back(std::move(statement));
    prog::append(checked, std::move(checks));
  }
  return checked;
}

} // namespace

Block checks_of(const prog::Types& types, const Expr& place, Location where) {
  Block checks;
  for (std::size_t i = 0; i < types.pieces_in(place.type); ++i)
    prog::append(checks, checks_of(types, piece(types, place, i), where));
  if (!types[place.type].is_scalar() || types[place.type].kind == sys::Type::Kind::Bool) return checks;
  if (Expr fitted = fit(types, loosened(types, place), place.type, where); fitted.kind == Expr::Kind::Fit)
    checks.push_back(prog::assign(place, std::move(fitted), where));
  return checks;
}

codegen::Tidied shaped(const prog::Types& types, const prog::Procedure& procedure, const Scope& scope) {
  codegen::Tidied code = codegen::tidied(
      types, procedure, [&](const prog::Callee& callee) -> const auto& { return scope.procedure_of(callee); });
  code.procedure.body = with_checks(types, std::move(code.procedure.body), scope);
  give_single_exit(types, code.procedure);
  code.ranges.resize(code.procedure.locals.size());
  return code;
}

} // namespace archec::c
