// Assignments and control flow.
#include "base/warning_codes.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using sys::Action;
using sys::Expr;
using sys::Op;
using Written = model::Action::Kind;

bool is_assignable(const Scope& scope, const Expr& target) {
  switch (target.op) {
  case Op::Member:
  case Op::Element: return is_assignable(scope, target.operands[0]);
  case Op::Variable: return true;
  case Op::Observed:
    return scope.cx.system.observables[sys::ObservableId(target.index)].kind == sys::Observable::Kind::Variable;
  case Op::Local:
    return std::ranges::any_of(scope.bindings,
                               [&](const Binding& b) { return b.assignable && b.value.index == target.index; });
  default: return is_invalid(target);
  }
}

Action assignment(const Scope& scope, const model::Action& written) {
  Expr target = value(scope, written.operands[0]);
  if (!is_assignable(scope, target))
    target = scope.cx.error("not-assignable", target.where, "this cannot be changed", "only a `var` or a `let` can");
  if (written.kind != Written::Assign && calls_component(target))
    target =
        scope.cx.error("misplaced", target.where, "this would call the function twice", "keep the index in a `let`");
  Expr given = value(scope, written.operands[1], target.type);
  if (written.kind != Written::Assign)
    given = arithmetic(scope, written.kind == Written::AddTo ? Op::Add : Op::Subtract, target, std::move(given),
                       written.where);
  given = stored_value(scope, std::move(given), target.type);
  return {.kind = Action::Kind::Assign, .where = written.where, .operands = {std::move(target), std::move(given)}};
}

/// A `let` with no type is as wide as arithmetic is, so that `let sum = first` can go on to hold a sum.
sys::TypeId inferred_type(Context& cx, const Expr& given) {
  const sys::Type& type = cx.type_of(given);
  if (type.kind == sys::Type::Kind::Nothing)
    return cx.error("type-mismatch", given.where, "this call gives nothing").type;
  if (!type.is_number() || (type.kind == sys::Type::Kind::Integer && type.bits == 64) || !type.labels.empty())
    return given.type;
  return with_unit(cx, type.kind == sys::Type::Kind::Real ? sys::types::real : sys::types::integer, type.unit);
}

Action let(Scope& scope, const model::Action& written) {
  sys::TypeId type = written.type ? type_of(scope, *written.type) : sys::TypeId();
  Expr given = value(scope, written.operands[0], type);
  if (!type) type = inferred_type(scope.cx, given);
  given = stored_value(scope, std::move(given), type);
  const Expr local = new_local(scope, written.name.text, type, written.name.where);
  scope.cx.notes.local(written.name, scope.cx.type(type));
  scope.bindings.push_back({written.name.text, local, true, written.name.where});
  return {.kind = Action::Kind::Assign, .where = written.where, .operands = {local, std::move(given)}};
}

Action for_loop(const Scope& scope, const model::Action& written) {
  const std::optional<Counting> known = constant_count(scope, written.operands[0]);
  const Counting count = known.value_or(Counting());
  const auto bound = [&](std::int64_t n) {
    return literal(Value::integer(n), known ? sys::types::integer : sys::types::invalid, written.where);
  };
  const Expr variable = new_local(scope, written.name.text, sys::types::integer, written.name.where);
  scope.cx.notes.local(written.name, scope.cx.type_of(variable));
  return {.kind = Action::Kind::For,
          .where = written.where,
          .operands = {variable, bound(count.first), bound(count.last)},
          .body = actions(scope.with(written.name.text, variable, written.name.where), written.body)};
}

bool always_awaits(const std::vector<Action>& block) {
  return std::ranges::any_of(block, [](const Action& action) {
    switch (action.kind) {
    case Action::Kind::If: return always_awaits(action.body) && always_awaits(action.otherwise);
    case Action::Kind::For: return action.operands[1].value <= action.operands[2].value && always_awaits(action.body);
    case Action::Kind::While: return action.operands[0].op == Op::Constant && action.operands[0].value.is_true();
    default: return action.kind == Action::Kind::Await || action.kind == Action::Kind::Return;
    }
  });
}

Action in_task(const Scope& scope, const model::Action& written) {
  const bool loops = written.kind == Written::While;
  Action action{.kind = loops ? Action::Kind::While : Action::Kind::Await,
                .where = written.where,
                .operands = {value_as(scope, written.operands[0], loops ? sys::types::boolean : sys::types::duration)},
                .body = actions(scope, written.body)};
  if (!scope.routine->is_task)
    scope.cx.error("misplaced", written.where, fmt::format("`{}` stands only in a task", loops ? "while" : "await"),
                   loops ? "a `for` with constant bounds can stand anywhere" : "use a transition with `after`");
  else if (loops && !scope.routine->damaged && !always_awaits(action.body))
    scope.cx.error("busy-loop", written.where, "this `while` can go round without waiting",
                   "put `await wait(...)` on every path through it");
  return action;
}

Action return_action(const Scope& scope, const model::Action& written) {
  const sys::TypeId result = scope.routine->result;
  Action action{.kind = Action::Kind::Return, .where = written.where};
  if (written.operands.empty() && result != sys::types::nothing && result != sys::types::invalid)
    scope.cx.error("type-mismatch", written.where, fmt::format("this must return {}", described(scope.cx, result)));
  else if (!written.operands.empty() && result == sys::types::nothing && !scope.routine->damaged)
    scope.cx.error("type-mismatch", written.where, "there is no result to return here",
                   "declare one: `fn name() -> TYPE`");
  else if (!written.operands.empty() && result != sys::types::nothing)
    action.operands.push_back(stored_value(scope, value(scope, written.operands[0], result), result));
  return action;
}

Action action(Scope& scope, const model::Action& written) {
  switch (written.kind) {
  case Written::Let: return let(scope, written);
  case Written::If:
    return {.kind = Action::Kind::If,
            .where = written.where,
            .operands = {condition(scope, written.operands[0])},
            .body = actions(scope, written.body),
            .otherwise = actions(scope, written.otherwise)};
  case Written::For: return for_loop(scope, written);
  case Written::While:
  case Written::Await: return in_task(scope, written);
  case Written::Assert:
    return {.kind = Action::Kind::Assert, .where = written.where, .operands = {condition(scope, written.operands[0])}};
  case Written::Return: return return_action(scope, written);
  case Written::Call: return call_action(scope, written.operands[0]);
  default: return assignment(scope, written);
  }
}

Expr checked_store(const Scope& scope, Expr value, sys::TypeId type, Bounds bounds) {
  value = convert(scope, std::move(value), type);
  if (value.op != Op::Constant || !scope.cx.spend(value.where, size_of(scope.cx, type).scalars)) return value;
  if (const std::optional<std::string> why = misfit(scope.cx, value.value, type, bounds))
    scope.cx.warning(warning_code::out_of_range, value.where, *why + ", so storing it is a run-time error");
  return value;
}

} // namespace

std::vector<Action> actions(Scope scope, const model::Block& block) {
  std::vector<Action> result;
  result.reserve(block.size());
  for (const model::Action& written : block) result.push_back(action(scope, written));
  return result;
}

void add_actions(const Scope& scope, const model::Block& block, sys::Body& body) {
  if (block.empty()) return;
  Routine routine{body};
  Scope inside = scope;
  inside.routine = &routine;
  std::ranges::move(actions(inside, block), std::back_inserter(body.actions));
}

Expr stored_value(const Scope& scope, Expr value, sys::TypeId type) {
  return checked_store(scope, std::move(value), type, Bounds::Range);
}

Expr sent_value(const Scope& scope, const model::Expr& written, sys::TypeId type) {
  Expr given = value(scope, written, type);
  const bool is_bit =
      written.op == model::Op::Number && (given.value == Value::integer(0) || given.value == Value::integer(1));
  if (is_bit && scope.cx.type(type).kind == sys::Type::Kind::Bool)
    return cast(scope, std::move(given), type, written.where);
  return checked_store(scope, std::move(given), type, Bounds::Bits);
}

} // namespace archec::elaborate
