#include "elaborate/constants.hpp"

#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/types.hpp"
#include "eval/evaluator.hpp"

namespace archec::elaborate {
namespace {

using Kind = sys::Type::Kind;

/// A copy that outlives the evaluator; unknown if any piece of it is.
Value kept(Context& cx, const Value& value) {
  if (value.kind() != Value::Kind::List) return value;
  std::vector<Value> items;
  for (const Value& item : value.as_list())
    if (!items.emplace_back(kept(cx, item)).known()) return {};
  return Value::list(cx.system.lists.emplace_back(std::move(items)));
}

Value evaluate(Context& cx, const sys::Expr& expr, eval::RunError& error) {
  if (expr.op == sys::Op::Constant || expr.op == sys::Op::Parameter) return expr.value;
  eval::Evaluator evaluator(cx.system);
  const Value result = kept(cx, evaluator.evaluate(expr));
  error = evaluator.take_error();
  return result;
}

/// A value as a variable of the type holds it: an `f32` is rounded.
Value held(Context& cx, const Value& value, sys::TypeId id) {
  const sys::Type& type = cx.type(id);
  eval::RunError ignored{};
  if (type.is_scalar()) return eval::cast(type, value, ignored);
  if (value.kind() != Value::Kind::List) return value;
  std::vector<Value> items;
  for (const Value& item : value.as_list())
    items.push_back(held(cx, item, type.is_list() ? type.element : type.members[items.size()].type));
  return Value::list(cx.system.lists.emplace_back(std::move(items)));
}

Value bound_of(const Scope& scope, const model::Expr& expr, sys::TypeId type) {
  sys::Expr bound = value(scope, expr, type);
  const sys::Type& written = scope.cx.type_of(bound);
  const bool any_number = scope.cx.type(type).is_number() && (written.is_number() || written.kind == Kind::Duration);
  if (any_number && written.kind != Kind::Integer)
    type = with_unit(scope.cx, sys::types::real, scope.cx.type(type).unit);
  return to_constant(scope.cx, convert(scope, std::move(bound), type)).value;
}

} // namespace

sys::Expr folded(Context& cx, sys::Expr expr) {
  const auto is_constant = [](const sys::Expr& operand) { return operand.op == sys::Op::Constant; };
  if (!std::ranges::all_of(expr.operands, is_constant)) return expr;
  // One that goes wrong is left for the run, since it may stand in a branch that is never taken.
  const Value result = known_value(cx, expr);
  return result.known() ? literal(result, expr.type, expr.where) : expr;
}

Value known_value(Context& cx, const sys::Expr& expr) {
  eval::RunError error{};
  const Value result = evaluate(cx, expr, error);
  return error == eval::RunError::None ? result : Value();
}

sys::Expr to_constant(Context& cx, sys::Expr expr) {
  if (is_invalid(expr)) return {.where = expr.where};
  eval::RunError error{};
  const Value result = evaluate(cx, expr, error);
  if (error != eval::RunError::None)
    return cx.error("bad-constant", expr.where, fmt::format("working this out meets {}", describe(error)));
  if (!result.known())
    return cx.error("not-constant", expr.where, "this must be known before the system runs",
                    "use a literal, a `const` or a `param`");
  return literal(result, expr.type, expr.where);
}

sys::Expr constant(const Scope& scope, const model::Expr& expr, sys::TypeId type) {
  return to_constant(scope.cx, type ? value_as(scope, expr, type) : value(scope, expr));
}

std::optional<std::int64_t> constant_integer(const Scope& scope, const model::Expr& expr, std::string_view what,
                                             std::int64_t least, std::int64_t most) {
  const Value number = constant(scope, expr, sys::types::integer).value;
  if (Range{Value::integer(least), Value::integer(most)}.contains(number)) return number.as_integer();
  if (number.known())
    scope.cx.error("out-of-range", expr.where,
                   fmt::format("{} must be in {}..{}, and this is {}", what, least, most, to_text(number)));
  return std::nullopt;
}

std::optional<Nanoseconds> constant_duration(const Scope& scope, const model::Expr& expr, Nanoseconds least) {
  // Adding any two times of a run must not overflow.
  constexpr Nanoseconds fifty_years = Nanoseconds{50} * 365 * 24 * 3600 * one_second;
  const Value duration = constant(scope, expr, sys::types::duration).value;
  if (!duration.known()) return std::nullopt;
  const Nanoseconds length = duration.as_integer();
  if (length >= least && length <= fifty_years) return length;
  const char* needed = least > 0 ? "be more than zero" : "not be negative";
  scope.cx.error("out-of-range", expr.where,
                 fmt::format("this duration must {}", length > fifty_years ? "be under fifty years" : needed));
  return std::nullopt;
}

std::optional<Range> constant_range(const Scope& scope, const model::Expr& expr, sys::TypeId type) {
  const bool is_range = expr.op == model::Op::Range;
  const Value low = bound_of(scope, is_range ? expr.operands[0] : expr, type);
  const Value high = is_range ? bound_of(scope, expr.operands[1], type) : low;
  if (low <= high) return Range{low, high};
  if (low.known() && high.known())
    scope.cx.error("out-of-range", expr.where, "this range is empty", "write the lower bound first");
  return std::nullopt;
}

std::optional<Counting> constant_count(const Scope& scope, const model::Expr& range) {
  if (range.op != model::Op::Range) {
    if (range.op != model::Op::Invalid)
      scope.cx.error("type-mismatch", range.where, "a range such as `0..3` is needed");
    return std::nullopt;
  }
  const Value first = constant(scope, range.operands[0], sys::types::integer).value;
  const Value last = constant(scope, range.operands[1], sys::types::integer).value;
  if (!first.known() || !last.known()) return std::nullopt;
  return Counting{first.as_integer(), last.as_integer()};
}

void write_out(const Scope& scope, const std::string& variable, const model::Expr& range,
               const std::function<void(const Scope&)>& visit) {
  const std::optional<Counting> count = constant_count(scope, range);
  if (!count || count->last < count->first) return;
  const std::uint64_t further = static_cast<std::uint64_t>(count->last) - static_cast<std::uint64_t>(count->first);
  if (further >= limits::repeats) {
    scope.cx.error("too-large", range.where, fmt::format("this may repeat at most {} times", limits::repeats));
    return;
  }
  // One mistake in the body would be reported for every pass.
  const std::size_t errors = scope.cx.diagnostics.errors();
  for (std::int64_t i = 0; i <= static_cast<std::int64_t>(further); ++i)
    if (scope.cx.diagnostics.errors() == errors && scope.cx.spend(range.where))
      visit(scope.with(variable, literal(Value::integer(count->first + i), sys::types::integer, range.where)));
}

bool fits(const Context& cx, const Value& value, sys::TypeId id, std::string& why) {
  const sys::Type& type = cx.type(id);
  if (value.kind() == Value::Kind::List) {
    for (std::size_t i = 0; i < value.as_list().size(); ++i)
      if (!fits(cx, value.as_list()[i], type.is_list() ? type.element : type.members[i].type, why)) return false;
  }
  if (!type.is_scalar()) return true;
  eval::RunError error{};
  eval::store(type, value, error);
  if (error == eval::RunError::None) return true;
  const Range range = type.range && !type.range->contains(value) ? *type.range : limits_of(type);
  why = fmt::format("{} is outside {}..{}", to_text(value), to_text(range.low), to_text(range.high));
  return false;
}

sys::Expr initial_value(const Scope& scope, const model::Name& name, const std::optional<model::TypeRef>& ref,
                        const Scope& value_scope, const model::Expr* written) {
  Context& cx = scope.cx;
  if (!ref && written == nullptr)
    return cx.error("type-mismatch", name.where, fmt::format("`{}` needs a type or a value", name.text));
  if (!ref) return constant(value_scope, *written);
  sys::TypeId type = type_of(scope, *ref);
  if (written == nullptr) return literal(zero_of(cx, type), type, name.where);

  sys::Expr given = value(value_scope, *written, type);
  // Time is whole nanoseconds, so `timeout: u32 = 20ms` can only mean a duration.
  if (cx.type_of(given).kind == Kind::Duration && cx.type(type).kind == Kind::Integer && cx.type(type).unit.empty())
    type = sys::types::duration;
  given = to_constant(cx, convert(value_scope, std::move(given), type));
  if (std::string why; !fits(cx, given.value, type, why))
    cx.error("out-of-range", written->where, fmt::format("`{}` cannot hold this: {}", name.text, why));
  return literal(is_invalid(given) ? zero_of(cx, type) : held(cx, given.value, type), type, name.where);
}

sys::Expr declared_constant(Context& cx, ConstantSymbols::Entry& entry, Location used_at) {
  sys::Expr result = once(cx, entry, used_at, [&](const Scope& scope) {
    const model::Constant& declaration = *entry.declaration;
    const auto replaced = cx.overrides.find(entry.name);
    if (replaced != cx.overrides.end() && declaration.type)
      return initial_value(scope, declaration.name, declaration.type, scope, &replaced->second);
    sys::Expr own = initial_value(scope, declaration.name, declaration.type, scope, &declaration.value);
    return replaced == cx.overrides.end() ? own : constant(scope, replaced->second, own.type);
  });
  result.where = used_at;
  return result;
}

} // namespace archec::elaborate
