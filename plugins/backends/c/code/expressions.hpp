// A Program's expressions in C. Each integer is worked out in 32 bits where its range allows, and checked only where
// the Program says that it may fail.
#pragma once

#include "code/types.hpp"

#include "codegen/expressions.hpp"

namespace archec::c {

using codegen::sign_of;

/// What an expression's leaves are where it stands.
class Leaves {
public:
  virtual ~Leaves() = default;
  /// Of anything that has no operands and is no constant scalar. Its type counts only for a scalar.
  virtual Code leaf(const prog::Expr& expr) = 0;
};

class Expressions {
public:
  Expressions(Source& out, Types& types, Leaves& leaves) : out_(out), types_(types), leaves_(leaves) {}

  /// A scalar, to be stored in that type or passed as it. The type holds it.
  std::string as(const prog::Expr& expr, Scalar type) { return passed(out_, value(expr, type), type).text; }
  Code condition(const prog::Expr& expr) { return cast(out_, value(expr, Scalar::Bool), Scalar::Bool); }
  /// In whatever type suits it; `wanted` is the one that it will be needed in.
  Code value(const prog::Expr& expr, Scalar wanted);
  /// What can be assigned to, or have its address taken. Its type counts only for a scalar.
  Code place(const prog::Expr& expr);
  /// Of a List or a constant: what stands after the `=` of a declaration.
  std::string initializer(const prog::Expr& expr, prog::TypeId type);
  std::string delay(const prog::Expr& expr);
  /// That place, or else the present statement's.
  std::string site(Location where) const { return site_of(where.file().empty() ? out_.where() : where); }

  /// A scaled field's value as its raw one, which is not rounded; and back.
  static Code unscaled(Code value, const wire::Scaling& scaling);
  static Code scaled(Code raw, const wire::Scaling& scaling);

private:
  Code exactly(const prog::Expr& expr, Scalar type) { return cast(out_, value(expr, type), type); }
  Code logic(const prog::Expr& expr);
  Code comparable(const prog::Expr& side, const prog::Expr& other);
  Code comparison(const prog::Expr& expr);
  Code choice(const prog::Expr& expr, Scalar wanted);
  Code conversion(const prog::Expr& expr, Scalar wanted);
  std::string position_in(const prog::Expr& element);

  // In integers.cpp
  /// A type of 32 or 64 bits that holds all these, if any does.
  std::optional<Scalar> carrier(std::span<const prog::Expr* const> exprs, Scalar wanted) const;
  Code arithmetic(const prog::Expr& expr, Scalar wanted);
  std::optional<Code> plain_arithmetic(const prog::Expr& expr, Scalar wanted);
  Code wide_arithmetic(const prog::Expr& expr);
  Code selection(const prog::Expr& expr, Scalar wanted);
  Code bounded(const prog::Expr& expr, Scalar wanted);
  std::string saturated(const prog::Expr& expr, Scalar type);
  std::string wide(const prog::Expr& expr);
  Code math(const std::string& function, const Texts& arguments, Scalar type);

  // In reals.cpp
  Code real(const prog::Expr& expr) { return exactly(expr, Scalar::Double); }
  Code real_arithmetic(const prog::Expr& expr);
  Code to_real_type(const prog::Expr& expr);
  Code to_grid(const prog::Expr& expr, const wire::Signal& grid);
  Code truncated(const prog::Expr& expr);
  Code real_math(const std::string& function, const Texts& arguments, Scalar type = Scalar::Double);

  Source& out_;
  Types& types_;
  Leaves& leaves_;
};

} // namespace archec::c
