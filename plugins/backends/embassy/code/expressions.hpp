// A Program's expressions in Rust. None can panic: integers wrap only where their ranges show that they will not.
#pragma once

#include "code/types.hpp"

namespace archec::embassy {

/// What only the place of an expression knows.
class Leaves {
public:
  virtual ~Leaves() = default;
  /// A Variable, a Local, an Observed and their like.
  virtual Code leaf(const prog::Expr& expr) = 0;
  /// The `&impl Host` that hears of errors.
  virtual std::string host() const = 0;
};

class Expressions {
public:
  Expressions(Source& out, Types& types, Leaves& leaves) : out_(out), types_(types), leaves_(leaves) {}

  /// Of a scalar, in whichever type is the least trouble. That is `wanted`, if it can be worked out in that.
  Code value(const prog::Expr& expr, Scalar wanted = Scalar::Bool);
  /// In just that type, which must hold it.
  Code as(const prog::Expr& expr, Scalar type) { return types_.as(value(expr, type), type); }
  /// The same for any type, an array or a struct too.
  Code as(const prog::Expr& expr, prog::TypeId type);
  Code condition(const prog::Expr& expr) { return as(expr, Scalar::Bool); }
  std::string delay(const prog::Expr& expr);
  /// To be stored to, given the Variable or Local that it is a piece of.
  Code target(const prog::Expr& expr, const Code& whole);

  /// The last two arguments of what can fail: "io, \"main.arche:12\"".
  std::string blame(Location where) const;

  // In reals.cpp
  static Code scaled(Code raw, const wire::Scaling& scaling);
  static Code unscaled(Code value, const wire::Scaling& scaling);

private:
  Code place(const prog::Expr& expr);
  Code piece(const prog::Expr& expr, const Code& whole, const char* at);
  Code compound(const prog::Expr& expr, prog::TypeId type);
  Code converted(const Code& whole, prog::TypeId from, prog::TypeId to);

  Code choice(const prog::Expr& expr, Scalar wanted);
  Code conversion(const prog::Expr& expr, Scalar wanted);

  // In comparisons.cpp
  Code logic(const prog::Expr& expr);
  std::optional<Code> membership(const prog::Expr& first, const prog::Expr& second, bool is_inside);
  Code comparison(const prog::Expr& expr, sys::Op op);
  Code mixed_comparison(const prog::Expr& expr, sys::Op op);
  std::optional<Code> divisibility(const prog::Expr& expr, sys::Op op);

  // In integers.cpp
  Scalar carrier(std::span<const prog::Expr* const> exprs, Scalar wanted) const;
  Code arithmetic(const prog::Expr& expr, Scalar wanted);
  std::optional<Code> plain_arithmetic(const prog::Expr& expr, Scalar wanted);
  std::optional<Code> division(const prog::Expr& expr, Scalar type);
  Code shift(const prog::Expr& expr, Scalar type);
  Code checked_arithmetic(const prog::Expr& expr);
  std::string integer(const prog::Expr& expr);
  Code selection(const prog::Expr& expr, Scalar wanted);
  Code bounded(const prog::Expr& expr, Scalar wanted);

  // In reals.cpp
  Code real(const prog::Expr& expr) { return as(expr, Scalar::F64); }
  Code real_arithmetic(const prog::Expr& expr);
  Code to_real_type(const prog::Expr& expr);
  Code to_grid(const prog::Expr& expr, const wire::Signal& grid);
  Code truncated(const prog::Expr& expr);

  Source& out_;
  Types& types_;
  Leaves& leaves_;
};

} // namespace archec::embassy
