#include "eval/evaluator.hpp"

namespace archec::eval {

using sys::Op;

Value Evaluator::evaluate(const sys::Expr& expr, std::span<const Value> captured) {
  start(captured);
  return value_of(expr);
}

Value Evaluator::call(const sys::Function& function, std::span<const Value> arguments) {
  start({});
  return run(function, arguments);
}

void Evaluator::start(std::span<const Value> captured) {
  captured_ = captured;
  stack_.clear();
  steps_ = 0;
  lists_used_ = 0;
}

Value Evaluator::value_of(const sys::Expr& expr) {
  const auto& operands = expr.operands;
  switch (expr.op) {
  case Op::Constant:
  case Op::Parameter: return expr.value;
  case Op::Observed: return expr.index < observed_.size() ? observed_[expr.index] : Value();
  case Op::Captured: return expr.index < captured_.size() ? captured_[expr.index] : Value();
  case Op::Local: return slot(expr.index);
  case Op::Variable:
  case Op::Field:
  case Op::InState:
  case Op::CallOwn: return {};
  case Op::Member: return element(value_of(operands[0]), Value::integer(expr.index));
  case Op::Element: return element(value_of(operands[0]), value_of(operands[1]));
  case Op::List: return list_of(expr);
  case Op::CallPart:
  case Op::Call: return call_with(expr);
  case Op::Cast: return cast(system_.types[expr.type], value_of(operands[0]), error_);
  case Op::And:
  case Op::Or: return logic(expr);
  case Op::Choice: return choose(expr);
  case Op::All:
  case Op::Any: return quantify(expr);
  default: break;
  }
  const Value first = value_of(operands[0]);
  return operands.size() == 1 ? apply(expr.op, first, error_) : apply(expr.op, first, value_of(operands[1]), error_);
}

Value Evaluator::logic(const sys::Expr& expr) {
  const auto decides = [&](const Value& truth) { return expr.op == Op::And ? truth.is_false() : truth.is_true(); };
  const Value left = value_of(expr.operands[0]);
  if (decides(left)) return left;
  const Value right = value_of(expr.operands[1]);
  return left.known() || decides(right) ? right : Value();
}

Value Evaluator::choose(const sys::Expr& expr) {
  const Value condition = value_of(expr.operands[0]);
  return condition.known() ? value_of(expr.operands[condition.is_true() ? 1 : 2]) : Value();
}

Value Evaluator::element(const Value& list, const Value& position) {
  if (!list.known() || !position.known()) return {};
  const std::span<const Value> items = list.as_list();
  const std::int64_t index = position.as_integer();
  if (index >= 0 && index < std::ssize(items)) return items[static_cast<std::size_t>(index)];
  error_ = RunError::Index;
  if (items.empty()) return {};
  return index < 0 ? items.front() : items.back();
}

Value Evaluator::list_of(const sys::Expr& expr) {
  const std::span<Value> items = new_list(expr.operands.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = value_of(expr.operands[i]);
  return Value::list(items);
}

Value Evaluator::quantify(const sys::Expr& expr) {
  const bool over_list = expr.operands.size() == 2;
  const Value from = value_of(expr.operands[0]);
  const Value to = over_list ? from : value_of(expr.operands[1]);
  if (!from.known() || !to.known()) return {};
  const std::int64_t first = over_list ? 0 : from.as_integer();
  const std::int64_t last = over_list ? std::ssize(from.as_list()) - 1 : to.as_integer();

  Value result = Value::boolean(expr.op == Op::All);
  for (std::int64_t i = first; i <= last; ++i) {
    if (!spend(1)) return {};
    slot(expr.index) = over_list ? from.as_list()[static_cast<std::size_t>(i)] : Value::integer(i);
    const Value truth = value_of(expr.operands.back());
    if (!truth.known()) result = {};
    if (expr.op == Op::All ? truth.is_false() : truth.is_true()) return truth;
    if (i == last) break; // `last` may be the greatest integer.
  }
  return result;
}

Value Evaluator::call_with(const sys::Expr& call) {
  if (const std::optional<Value> result = call_elsewhere ? call_elsewhere(call) : std::nullopt) return *result;
  if (call.op == Op::CallPart) return {};
  const std::span<const Value> arguments = list_of(call).as_list();
  if (!std::ranges::all_of(arguments, &Value::known)) return {};
  return run(system_.functions[sys::FunctionId(call.index)], arguments);
}

Value& Evaluator::slot(std::uint32_t index) {
  if (stack_.size() <= frame_ + index) stack_.resize(frame_ + index + 1);
  return stack_[frame_ + index];
}

std::span<Value> Evaluator::new_list(std::size_t size) {
  if (lists_used_ == lists_.size()) lists_.emplace_back();
  steps_ += size;
  std::vector<Value>& list = lists_[lists_used_++];
  list.resize(size);
  return list;
}

bool Evaluator::spend(std::size_t steps) {
  // Loops are bounded but may nest, and one evaluation must not hang the run or eat its memory.
  constexpr std::size_t most_steps = 4'000'000;
  steps_ += steps;
  if (steps_ > most_steps) error_ = RunError::TooLong;
  return steps_ <= most_steps;
}

} // namespace archec::eval
