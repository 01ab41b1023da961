// Plain arithmetic as a straight line of operations on doubles, which is many times faster than walking its tree.
#pragma once

#include "system/system.hpp"

#include <cmath>

namespace archec::eval {

/// A sketch gives what the Evaluator gives, and then that meets no run-time error. Or it gives NaN, which says nothing.
class Sketches {
public:
  struct Sketch {
    std::uint32_t first = 0;
    std::uint32_t last = 0; ///< One past its operations.
    std::uint32_t result = 0;
  };
  static constexpr double nothing = std::numeric_limits<double>::quiet_NaN();

  explicit Sketches(const sys::System& system) : system_(system), numbers_(system.observables.size() + 1, nothing) {}

  /// `nothing` for what is no number, and for a whole number so large that sums of such might be rounded.
  static double number_of(Value value) {
    if (value.is_real()) return value.as_real();
    return value.kind() == Value::Kind::Integer ? if_small(static_cast<double>(value.as_integer())) : nothing;
  }

  /// That of an expression which is more than arithmetic and comparisons always gives NaN.
  Sketch add(const sys::Expr& expr);
  void set(sys::ObservableId id, double number) { numbers_[id.index()] = number; }
  double run(const Sketch& sketch) {
    for (const Operation& operation : std::span(operations_).subspan(sketch.first, sketch.last - sketch.first)) {
      const double result = apply(operation.op, numbers_[operation.left], numbers_[operation.right]);
      numbers_[operation.result] = operation.is_whole ? if_small(result) : result;
    }
    return numbers_[sketch.result];
  }

private:
  struct Operation {
    sys::Op op = sys::Op::Add;
    bool is_whole = false;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t result = 0;
  };

  /// Adding zero makes the -0 of `0 * -1` the 0 that it is as an integer.
  static double if_small(double whole) { return std::abs(whole) < 0x1p52 ? whole + 0.0 : nothing; }
  static double apply(sys::Op op, double a, double b) {
    if (op == sys::Op::Subtract) return a - b;
    if (op == sys::Op::Abs) return a < 0 ? -a : a;
    if (op == sys::Op::Add) return a + b;
    if (op == sys::Op::Divide) return a / b;
    return op == sys::Op::Multiply ? a * b : apply_rarer(op, a, b);
  }
  static double apply_rarer(sys::Op op, double a, double b);
  std::optional<std::uint32_t> place_of(const sys::Expr& expr);

  const sys::System& system_;
  std::vector<double> numbers_; ///< The observables, a NaN, and then constants and results.
  std::vector<Operation> operations_;
};

} // namespace archec::eval
