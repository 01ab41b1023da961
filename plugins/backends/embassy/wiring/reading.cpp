#include "wiring/reading.hpp"

namespace archec::embassy {
namespace {

using prog::Expr;
using prog::Statement;

bool is_parameter(const Expr& expr, prog::TypeId message) {
  return expr.kind == Expr::Kind::Local && expr.type == message;
}

/// To use the message whole is to read each field.
bool reads(const Expr& expr, prog::TypeId message, sys::FieldId field) {
  if (expr.kind == Expr::Kind::Member && is_parameter(expr.operands[0], message)) return expr.index == field.index();
  return is_parameter(expr, message) ||
         std::ranges::any_of(expr.operands, [&](const Expr& inner) { return reads(inner, message, field); });
}

} // namespace

bool may_read(const prog::Component& component, prog::TypeId message, sys::FieldId field) {
  bool is_read = false;
  for (const prog::Procedure& procedure : component.procedures)
    prog::for_each_statement(procedure.body, [&](const Statement& statement) {
      // Its own procedures hand the message on, and each is looked into.
      const bool hands_on =
          statement.kind == Statement::Kind::Call && statement.callee.owner == prog::Callee::Owner::Own;
      for (const Expr& operand : statement.operands)
        is_read = is_read || (!(hands_on && is_parameter(operand, message)) && reads(operand, message, field));
    });
  return is_read;
}

} // namespace archec::embassy
