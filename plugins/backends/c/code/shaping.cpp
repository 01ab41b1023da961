#include "code/body.hpp"
#include "code/single_exit.hpp"

#include "codegen/procedures.hpp"

namespace archec::c {
namespace {

Range held_in_c(const sys::Type& type) {
  return limits_of(!type.is_signed && type.bits > 32 ? Scalar::U64 : narrowest(sys::limits_of(type)));
}

} // namespace

prog::Block checks_of(const prog::Types& types, const prog::Expr& place, Location where) {
  return codegen::checks_of(types, place, where, held_in_c);
}

codegen::Tidied shaped(const prog::Types& types, const prog::Procedure& procedure, const Scope& scope) {
  const codegen::FindCallee find = [&](const prog::Callee& callee) -> const auto& {
    return scope.procedure_of(callee);
  };
  codegen::Tidied code = codegen::tidied(types, procedure, find);
  code.procedure.body = codegen::with_checks(types, std::move(code.procedure.body), find, held_in_c);
  give_single_exit(types, code.procedure);
  code.ranges.resize(code.procedure.locals.size());
  return code;
}

} // namespace archec::c
