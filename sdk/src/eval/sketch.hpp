// Plain arithmetic as a straight line of operations on doubles, which is many times faster than walking its tree.
#pragma once

#include "system/system.hpp"

#include <bit>
#include <cmath>

namespace archec::eval {

/// A sketch gives what the Evaluator gives, and then that meets no run-time error. Or it gives NaN, which says nothing.
/// Its numbers are in places, of which the first are those of the observables.
class Sketches {
public:
  /// Nearly all have one form, `abs((left * a + right * b) / c)`, so that running them takes no branch.
  struct Operation {
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t result = 0;
    sys::Op other = sys::Op::Constant; ///< Any but this stands in place of that form.
    double a = 1;
    double b = 1;
    double c = 1;
    std::uint64_t kept_bits = ~std::uint64_t{0}; ///< All but the sign, for `abs`.
  };
  struct Sketch {
    std::vector<Operation> operations;
    std::uint32_t result = 0;
  };
  static constexpr double nothing = std::numeric_limits<double>::quiet_NaN();

  explicit Sketches(const sys::System& system) : system_(system), numbers_(system.observables.size(), nothing) {}

  /// `nothing` for what is no number, and for a whole number so large that a double may not hold it.
  static double number_of(Value value) {
    if (value.is_real()) return value.as_real();
    return value.kind() == Value::Kind::Integer ? if_small(static_cast<double>(value.as_integer())) : nothing;
  }

  /// That of an expression which is more than arithmetic and comparisons always gives NaN.
  Sketch add(const sys::Expr& expr);
  double& operator[](std::uint32_t place) { return numbers_[place]; }
  double operator[](std::uint32_t place) const { return numbers_[place]; }

  void run(std::span<const Operation> operations) {
    double* const numbers = numbers_.data();
    for (const Operation& op : operations) {
      if (op.other != sys::Op::Constant) [[unlikely]] {
        numbers[op.result] = apply(op.other, numbers[op.left], numbers[op.right]);
        continue;
      }
      const double result = (numbers[op.left] * op.a + numbers[op.right] * op.b) / op.c;
      numbers[op.result] = std::bit_cast<double>(std::bit_cast<std::uint64_t>(result) & op.kept_bits);
    }
  }

private:
  static double if_small(double whole) { return std::abs(whole) < 0x1p52 ? whole : nothing; }
  static double apply(sys::Op op, double left, double right);
  std::uint32_t new_place(double number);
  std::optional<std::uint32_t> place_of(const sys::Expr& expr, std::vector<Operation>& operations);
  Operation operation_for(const sys::Expr& expr, std::uint32_t left, std::uint32_t right);

  const sys::System& system_;
  std::vector<double> numbers_;
};

} // namespace archec::eval
