// Makes expressions. Each gets its range, and what is constant is folded.
#pragma once

#include "program/code.hpp"

namespace archec::prog {

Expr constant(const Value& value, TypeId type);
Expr number(std::int64_t value, TypeId type = sys::types::integer);
Expr real(double value);
Expr truth(bool value);
/// Each scalar as near to zero as its type allows.
Expr zero(const Types& types, TypeId type);

Expr variable(const Types& types, const Unit& unit, std::size_t index, sys::PartId part = {});
Expr local(const Types& types, const Procedure& procedure, std::size_t index);
Expr member(const Types& types, Expr whole, std::size_t index);
Expr element(const Types& types, Expr array, Expr position, Location where = {});
/// A member or an element.
Expr piece(const Types& types, Expr whole, std::size_t position);
Expr list(TypeId type, std::vector<Expr> pieces);

Expr operation(sys::Op op, TypeId type, std::vector<Expr> operands, Location where = {});
/// Arithmetic on two integers or two reals, or a comparison of them.
Expr operation(sys::Op op, Expr left, Expr right);
Expr equals(Expr left, Expr right);
/// Whether it has the value of that number, which is given its type.
Expr equals(const Expr& left, std::int64_t value);
Expr negation(Expr condition);
Expr both(Expr left, Expr right);
Expr either(Expr left, Expr right);
Expr to_real(Expr integer);
/// Whether arrays or structs of one shape are equal in every scalar.
Expr all_equal(const Types& types, const Expr& left, const Expr& right);

Expr cast(const Types& types, Expr value, TypeId type, Location where = {});
/// The value as a place of the type holds it, with a check wherever it may not fit.
Expr fit(const Types& types, Expr value, TypeId type, Location where = {}, std::string_view destination = {});

/// Between a field's value and the whole number that its bits hold.
Expr to_raw(const Types& types, Expr value);
Expr from_raw(const Types& types, Expr raw, TypeId type);

/// Whether it may be a u64 above the greatest i64.
inline bool may_be_large(const Expr& expr) { return expr.range.high.kind() == Value::Kind::Large; }
inline bool is_real(const Expr& expr) { return expr.range.low.is_real(); }

/// Gives an operation its range, and says whether it may fail. In ranges.cpp.
void bound(Expr& operation);

} // namespace archec::prog
