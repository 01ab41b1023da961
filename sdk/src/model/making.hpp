// Short ways for a frontend to write the Model's expressions.
#pragma once

#include "model/expr.hpp"

namespace archec::model {

/// It has the place of its first operand.
template <class... Operands>
Expr operate(Op op, Expr first, Operands... others) {
  Expr made{.op = op, .where = first.where};
  made.operands.push_back(std::move(first));
  (made.operands.push_back(std::move(others)), ...);
  return made;
}

Expr named(const Name& name);
Expr truth(bool value, Location where);
Expr integer(std::int64_t value, Location where);
Expr signed_number(Value magnitude, bool is_negative, Location where);
Expr member(Expr whole, const std::string& name);
Expr call(const Name& callee, std::vector<Expr> arguments = {});

} // namespace archec::model
