// The Evaluator's other half: the actions of pure functions.
#include "eval/evaluator.hpp"

namespace archec::eval {

using sys::Action;

Value Evaluator::run(const sys::Function& function, std::span<const Value> arguments) {
  if (constexpr std::size_t deepest = 48; depth_ == deepest) {
    error_ = RunError::TooLong;
    return {};
  }
  const std::size_t caller = std::exchange(frame_, stack_.size());
  ++depth_;
  for (std::uint32_t i = 0; i < function.parameters; ++i) slot(i) = stored(function.body.locals[i].type, arguments[i]);
  const Value result = stored(function.result, run(function.body.actions).value_or(Value()));
  --depth_;
  stack_.resize(frame_);
  frame_ = caller;
  return result;
}

std::optional<Value> Evaluator::run(const std::vector<Action>& actions) {
  if (!spend(actions.size() + 1)) return Value();
  for (const Action& action : actions)
    if (const std::optional<Value> result = run(action)) return result;
  return std::nullopt;
}

std::optional<Value> Evaluator::run(const Action& action) {
  switch (action.kind) {
  case Action::Kind::Assign:
    assign(action.operands[0], stored(action.operands[0].type, value_of(action.operands[1])));
    break;
  case Action::Kind::If: {
    const Value condition = value_of(action.operands[0]);
    if (!condition.known()) return Value();
    return run(condition.is_true() ? action.body : action.otherwise);
  }
  case Action::Kind::For: return repeat(action);
  case Action::Kind::Assert:
    if (value_of(action.operands[0]).is_false()) error_ = RunError::Assertion;
    break;
  case Action::Kind::Return: return action.operands.empty() ? Value() : value_of(action.operands[0]);
  default: value_of(action.operands[0]); // Elaboration lets nothing else but a call into a pure function.
  }
  return std::nullopt;
}

std::optional<Value> Evaluator::repeat(const Action& loop) {
  const std::int64_t last = loop.operands[2].value.as_integer();
  for (std::int64_t i = loop.operands[1].value.as_integer(); i <= last; ++i) {
    slot(loop.operands[0].index) = Value::integer(i);
    if (const std::optional<Value> result = run(loop.body)) return result;
    if (i == last) break;
  }
  return std::nullopt;
}

void Evaluator::assign(const sys::Expr& target, const Value& value) {
  if (target.op == sys::Op::Local) {
    slot(target.index) = value;
    return;
  }
  // Lists are shared, so storing into one makes a changed copy.
  const Value whole = value_of(target.operands[0]);
  const Value position = target.op == sys::Op::Member ? Value::integer(target.index) : value_of(target.operands[1]);
  if (!whole.known() || !position.known() || whole.as_list().empty()) return assign(target.operands[0], {});
  const std::span<Value> copy = new_list(whole.as_list().size());
  std::ranges::copy(whole.as_list(), copy.begin());
  const std::int64_t index = std::clamp<std::int64_t>(position.as_integer(), 0, std::ssize(copy) - 1);
  if (index != position.as_integer()) error_ = RunError::Index;
  copy[static_cast<std::size_t>(index)] = value;
  assign(target.operands[0], Value::list(copy));
}

Value Evaluator::stored(sys::TypeId id, const Value& value) {
  const sys::Type& type = system_.types[id];
  if (type.is_scalar()) return store(type, value, error_);
  if (value.kind() != Value::Kind::List) return value;
  const std::span<Value> copy = new_list(value.as_list().size());
  for (std::size_t i = 0; i < copy.size(); ++i)
    copy[i] = stored(type.is_list() ? type.element : type.members[i].type, value.as_list()[i]);
  return Value::list(copy);
}

} // namespace archec::eval
