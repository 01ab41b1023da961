#include "elaborate/formulas.hpp"

#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/names.hpp"
#include "elaborate/terms.hpp"
#include "syntax/print.hpp"
#include "system/logic.hpp"

namespace archec::elaborate {
namespace {

using model::Op;
using sys::Formula;
using Kind = Formula::Kind;

std::optional<Kind> edge_of(const Scope& scope, const model::Expr& expr) {
  if (expr.op != Op::Call || expr.operands.size() != 2 || expr.operands[0].op != Op::Name) return std::nullopt;
  const std::string& name = expr.operands[0].text;
  if (declares_function(scope, name)) return std::nullopt;
  if (name == "rises") return Kind::Rises;
  if (name == "falls") return Kind::Falls;
  return name == "changes" ? std::optional(Kind::Changes) : std::nullopt;
}

/// The time from which `age(M)` or `time` counts; nothing for any other expression.
std::optional<sys::Expr> clock_start(const Context& cx, const sys::Expr& expr) {
  const auto is_now = [&](const sys::Expr& e) {
    return e.op == sys::Op::Observed &&
           cx.system.observables[sys::ObservableId(e.index)].kind == sys::Observable::Kind::Time;
  };
  if (is_now(expr)) return literal(Value::integer(0), sys::types::duration, expr.where);
  if (expr.op != sys::Op::Subtract || !is_now(expr.operands[0]) || expr.operands[1].op != sys::Op::Observed)
    return std::nullopt;
  const sys::Observable& since = cx.system.observables[sys::ObservableId(expr.operands[1].index)];
  return since.kind == sys::Observable::Kind::SentAt ? std::optional(expr.operands[1]) : std::nullopt;
}

/// `age(M) > 5ms` changes by itself at a known moment, so it is a deadline rather than a value to look at.
std::optional<Formula> as_deadline(const Context& cx, const sys::Expr& test) {
  if (!sys::is_comparison(test.op)) return std::nullopt;
  const bool mirrored = test.operands[0].op == sys::Op::Constant;
  const sys::Expr& limit = test.operands[mirrored ? 0 : 1];
  const std::optional<sys::Expr> start = clock_start(cx, test.operands[mirrored ? 1 : 0]);
  constexpr Nanoseconds longest = Nanoseconds{1} << 61;
  if (!start || limit.op != sys::Op::Constant || limit.value.as_bits() > longest) return std::nullopt;

  const Formula reached{.kind = Kind::Elapsed, .expr = *start, .bound = limit.value.as_integer()};
  const Formula passed{.kind = Kind::Elapsed, .expr = *start, .bound = reached.bound, .strict = true};
  const Formula a_moment_later{.kind = Kind::Elapsed, .expr = *start, .bound = limit.value.as_integer() + 1};
  switch (test.op) {
  case sys::Op::Equal: return conjunction(reached, negation(a_moment_later));
  case sys::Op::NotEqual: return disjunction(negation(reached), a_moment_later);
  case sys::Op::Less: return mirrored ? passed : negation(reached);
  case sys::Op::LessEqual: return mirrored ? reached : negation(passed);
  case sys::Op::Greater: return mirrored ? negation(reached) : passed;
  default: return mirrored ? negation(passed) : reached;
  }
}

/// One atom, unless there are deadlines in it.
Formula with_deadlines(const Context& cx, sys::Expr expr) {
  if (std::optional<Formula> deadline = as_deadline(cx, expr)) return std::move(*deadline);
  if (!is_connective(expr.op) || !contains(expr, [&](const sys::Expr& e) { return as_deadline(cx, e).has_value(); }))
    return atom(std::move(expr), "");
  Formula first = with_deadlines(cx, std::move(expr.operands[0]));
  if (expr.op == sys::Op::Not) return negation(std::move(first));
  return binary(expr.op == sys::Op::And ? Kind::And : Kind::Or, std::move(first),
                with_deadlines(cx, std::move(expr.operands[1])));
}

/// Conditions on the present stay one atom, in which `and` and `or` evaluate their right side only if it matters.
Formula connective(Context& cx, const model::Expr& expr, Formula left, Formula right) {
  const bool is_and = expr.op == Op::And || expr.op == Op::All;
  if (left.kind != Kind::Atom || right.kind != Kind::Atom)
    return binary(is_and ? Kind::And : Kind::Or, std::move(left), std::move(right));
  return atom(make(cx, is_and ? sys::Op::And : sys::Op::Or, sys::types::boolean, expr.where, std::move(left.expr),
                   std::move(right.expr)),
              "");
}

/// A balanced tree, so that thousands of passes do not nest thousands deep.
Formula join_passes(Context& cx, const model::Expr& expr, std::span<Formula> passes) {
  if (passes.empty()) return sys::truth(expr.op == Op::All);
  if (passes.size() == 1) return std::move(passes[0]);
  const std::size_t half = passes.size() / 2;
  return connective(cx, expr, join_passes(cx, expr, passes.first(half)), join_passes(cx, expr, passes.subspan(half)));
}

/// Over constant bounds it is written out, so that the variable can choose a part or a state.
Formula quantified(const Scope& scope, const model::Expr& expr) {
  Context& cx = scope.cx;
  const model::Expr& domain = expr.operands[0];
  const model::Expr& body = expr.operands[1];
  const model::Name variable{expr.text, cx.notes.variable_of(expr)};
  std::vector<Formula> passes;
  const auto is_known = [&](const model::Expr& bound) { return known_value(cx, value(scope, bound)).known(); };
  if (domain.op == Op::Range && std::ranges::all_of(domain.operands, is_known)) {
    write_out_or_idle(scope, {variable, domain}, [&](const Scope& pass) {
      if (Formula written = formula(pass, body); !pass.idle) passes.push_back(std::move(written));
    });
    return join_passes(cx, expr, passes);
  }
  if (!is_temporal(scope, body)) return with_deadlines(cx, condition(scope, expr));
  const sys::Expr list = domain.op == Op::Range ? literal({}, sys::types::nothing, domain.where) : value(scope, domain);
  const sys::Type& type = cx.type_of(list);
  if (type.kind != sys::Type::Kind::Array && !is_invalid(list))
    return atom(
        cx.error("not-constant", domain.where, "to look back or ahead for each item, their number must be fixed"), "");
  for (std::uint32_t i = 0; i < type.length; ++i) {
    const sys::Expr position = literal(Value::integer(i), sys::types::integer, domain.where);
    const sys::Expr item = make(cx, sys::Op::Element, type.element, domain.where, list, position);
    cx.notes.local(variable, cx.type_of(item));
    passes.push_back(formula(scope.with(variable.text, item, variable.where), body));
  }
  return join_passes(cx, expr, passes);
}

std::optional<Nanoseconds> bound_of(const Scope& scope, const model::Expr& expr, std::size_t position) {
  if (expr.operands.size() <= position) return std::nullopt;
  return constant_duration(scope, expr.operands[position]).value_or(0);
}

/// `A implies B`, or with `leads to`, `A implies eventually B`. The consequence may ask for values at the trigger.
Formula implication(const Scope& scope, const model::Expr& expr) {
  Formula implied = unary(Kind::Implies, formula(scope, expr.operands[0]));
  Scope response = scope;
  if (expr.op == Op::LeadsTo || scope.captures == nullptr) response.captures = &implied.captures;
  Formula consequence = formula(response, expr.operands[1]);
  implied.operands.push_back(expr.op == Op::LeadsTo ? eventually(std::move(consequence), bound_of(scope, expr, 2))
                                                    : std::move(consequence));
  return expr.op == Op::LeadsTo ? always(std::move(implied)) : implied;
}

Formula edge(const Scope& scope, Kind kind, const model::Expr& argument) {
  if (kind != Kind::Changes) return unary(kind, past_formula(scope, argument, "what rises or falls"));
  if (!is_temporal(scope, argument)) return {.kind = kind, .expr = value(scope, argument)};
  const Formula watched = past_formula(scope, argument, "what changes");
  if (!scope.cx.spend_on_copy(argument.where, 2 * terms_in(watched))) return {};
  const Formula known_false = unary(Kind::Once, unary(Kind::Surely, negation(watched)));
  return disjunction(unary(Kind::Falls, watched), conjunction(unary(Kind::Rises, watched), known_false));
}

Formula past(const Scope& scope, const model::Expr& expr) {
  const auto operand = [&](std::size_t i) { return past_formula(scope, expr.operands[i], "what is said of the past"); };
  switch (expr.op) {
  case Op::For: return unary(Kind::For, operand(0), bound_of(scope, expr, 1));
  case Op::Previous: return unary(Kind::Previous, operand(0));
  case Op::Once: return unary(Kind::Once, operand(0), bound_of(scope, expr, 1));
  default: return {.kind = Kind::Since, .operands = {operand(0), operand(1)}};
  }
}

Formula branching(const Scope& scope, const model::Expr& expr) {
  // Both enums list CTL's operators in the same order.
  Formula result{
      .kind = static_cast<Kind>(static_cast<int>(Kind::AX) + static_cast<int>(expr.op) - static_cast<int>(Op::AX))};
  for (const model::Expr& operand : expr.operands) result.operands.push_back(formula(scope, operand));
  return result;
}

Formula unworded(const Scope& scope, const model::Expr& expr) {
  if (auto* define = find_define(scope, expr)) return expand(scope, *define, expr.where, formula);
  if (const std::optional<Kind> kind = edge_of(scope, expr)) return edge(scope, *kind, expr.operands[1]);
  std::vector<Formula> of;
  const auto operands = [&](std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) of.push_back(formula(scope, expr.operands[i]));
  };
  // clang-format off
  switch (expr.op) {
  case Op::Not:
    operands(1);
    if (of[0].kind != Kind::Atom) return negation(std::move(of[0]));
    return atom(make(scope.cx, sys::Op::Not, sys::types::boolean, expr.where, std::move(of[0].expr)), "");
  case Op::And: case Op::Or: operands(2); return connective(scope.cx, expr, std::move(of[0]), std::move(of[1]));
  case Op::Choice:
    if (!is_temporal(scope, expr)) break;
    operands(3);
    if (!scope.cx.spend_on_copy(expr.where, terms_in(of[0]))) return {};
    return disjunction(conjunction(of[0], of[1]), conjunction(negation(of[0]), of[2]));
  case Op::Implies: case Op::LeadsTo: return implication(scope, expr);
  case Op::All: case Op::Any: return quantified(scope, expr);
  case Op::For: case Op::Previous: case Op::Once: case Op::Since: return past(scope, expr);
  case Op::Next: return unary(Kind::Next, formula(scope, expr.operands[0]));
  case Op::Until: operands(2); return binary(Kind::Until, std::move(of[0]), std::move(of[1]));
  case Op::Always: return always(formula(scope, expr.operands[0]));
  case Op::Never: return always(negation(formula(scope, expr.operands[0])));
  case Op::Eventually: return eventually(formula(scope, expr.operands[0]), bound_of(scope, expr, 1));
  case Op::Precedes:
    operands(2);
    if (!scope.cx.spend_on_copy(expr.where, terms_in(of[0]))) return {};
    return unless(negation(std::move(of[1])), std::move(of[0]));
  case Op::Before: case Op::After: case Op::Between: case Op::AfterUntil: return scoped_formula(scope, expr);
  case Op::Ctl: return atom(scope.cx.error("misplaced", expr.where, "`ctl` must start the property"), "");
  default: break;
  }
  // clang-format on
  return expr.op >= Op::AX ? branching(scope, expr) : with_deadlines(scope.cx, condition(scope, expr));
}

} // namespace

Scope observing(Scope scope, Place place) {
  scope.place = place;
  return scope;
}

bool is_temporal(const Scope& scope, const model::Expr& expr) {
  if (!scope.cx.spend(expr.where)) return false;
  const Nesting nesting(scope.cx);
  const Notes::Pause only_trying(scope.cx.notes);
  if (auto* define = find_define(scope, expr)) return expand(scope, *define, expr.where, is_temporal);
  return expr.op >= Op::For || edge_of(scope, expr) ||
         std::ranges::any_of(expr.operands, [&](const model::Expr& operand) { return is_temporal(scope, operand); });
}

Formula formula(const Scope& scope, const model::Expr& expr) {
  if (!scope.cx.spend(expr.where)) return {};
  const Nesting nesting(scope.cx);
  Formula result = unworded(scope, expr);
  // It takes far more memory than an expression does.
  if (constexpr std::size_t work_of_an_operator = 12; result.kind != Kind::Atom)
    scope.cx.spend(expr.where, work_of_an_operator);
  result.text = syntax::print(expr);
  return result;
}

Formula past_formula(const Scope& scope, const model::Expr& expr, std::string_view role) {
  Formula result = formula(scope, expr);
  if (!has_future(result)) return result;
  return atom(scope.cx.error("misplaced", expr.where, fmt::format("{} cannot look ahead", role)), "");
}

} // namespace archec::elaborate
