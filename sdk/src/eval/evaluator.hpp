// The one evaluator of constants, of the atoms of formulas, and of the pure functions that those call.
#pragma once

#include "eval/arithmetic.hpp"
#include "system/system.hpp"

#include <functional>
#include <utility>

namespace archec::eval {

/// Whatever it cannot see, such as a component's variable, is unknown, and unknowns follow Kleene's logic.
/// It allocates nothing once it has warmed up. A list that it builds is good until the next evaluation.
class Evaluator {
public:
  /// `observed` has a value for each observable, and may change between evaluations.
  explicit Evaluator(const sys::System& system, std::span<const Value> observed = {})
      : system_(system), observed_(observed) {}

  Value evaluate(const sys::Expr& expr, std::span<const Value> captured = {});
  Value call(const sys::Function& function, std::span<const Value> arguments);

  /// If set, it may give the result of a Call or a CallPart, arguments and all. A CallPart is otherwise unknown.
  std::function<std::optional<Value>(const sys::Expr& call)> call_elsewhere;

  /// What went wrong since this was last asked.
  RunError take_error() { return std::exchange(error_, RunError::None); }
  bool has_error() const { return error_ != RunError::None; }
  /// A measure of the work that the last evaluation took.
  std::size_t steps() const { return steps_; }

private:
  void start(std::span<const Value> captured);
  Value value_of(const sys::Expr& expr);
  Value logic(const sys::Expr& expr);
  Value choose(const sys::Expr& expr);
  Value element(const Value& list, const Value& position);
  Value list_of(const sys::Expr& expr);
  Value quantify(const sys::Expr& expr);
  Value call_with(const sys::Expr& call);

  Value run(const sys::Function& function, std::span<const Value> arguments);
  /// These give a value once the function has returned.
  std::optional<Value> run(const std::vector<sys::Action>& actions);
  std::optional<Value> run(const sys::Action& action);
  std::optional<Value> repeat(const sys::Action& loop);
  void assign(const sys::Expr& target, const Value& value);
  Value stored(sys::TypeId id, const Value& value);

  Value& slot(std::uint32_t index);
  std::span<Value> new_list(std::size_t size);
  bool spend(std::size_t steps);

  const sys::System& system_;
  std::span<const Value> observed_;
  std::span<const Value> captured_;
  RunError error_ = RunError::None;

  std::vector<Value> stack_;
  std::size_t frame_ = 0;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
  std::deque<std::vector<Value>> lists_;
  std::size_t lists_used_ = 0;
};

} // namespace archec::eval
