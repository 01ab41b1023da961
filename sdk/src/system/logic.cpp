#include "system/logic.hpp"

namespace archec::sys {
namespace {

using Kind = Formula::Kind;

/// In parentheses, if it has an operator that binds more loosely than `not`.
std::string grouped(const std::string& text) {
  for (const std::string_view word : {" and ", " or ", " implies ", " until ", " since ", " leads to ", " ? "})
    if (text.find(word) != std::string::npos) return "(" + text + ")";
  return text;
}

Formula joined(Kind kind, Formula left, Formula right, std::string_view word) {
  const bool worded = !left.text.empty() && !right.text.empty();
  std::string text = worded ? grouped(left.text) + std::string(word) + grouped(right.text) : "";
  Formula both = binary(kind, std::move(left), std::move(right));
  both.text = std::move(text);
  return both;
}

bool reads_event(const System& system, const Expr& expr) {
  return expr.op == Op::Observed && system.observables[ObservableId(expr.index)].is_event();
}

bool is_event(const System& system, const Expr& expr) {
  const auto event = [&](const Expr& operand) { return is_event(system, operand); };
  if (expr.op == Op::And) return std::ranges::any_of(expr.operands, event);
  if (expr.op == Op::Or) return std::ranges::all_of(expr.operands, event);
  return reads_event(system, expr);
}

} // namespace

Formula truth(bool value) { return {.expr = {.type = types::boolean, .value = Value::boolean(value)}}; }

bool is_truth(const Formula& formula, bool value) {
  return formula.kind == Kind::Atom && formula.expr.op == Op::Constant && formula.expr.value == Value::boolean(value);
}

Formula atom(Expr expr, std::string text) { return {.expr = std::move(expr), .text = std::move(text)}; }

Formula unary(Kind kind, Formula operand, std::optional<Nanoseconds> bound) {
  Formula formula{.kind = kind, .bound = bound};
  formula.operands.push_back(std::move(operand));
  return formula;
}

Formula binary(Kind kind, Formula left, Formula right, std::optional<Nanoseconds> bound) {
  Formula formula = unary(kind, std::move(left), bound);
  formula.operands.push_back(std::move(right));
  return formula;
}

Formula negation(Formula operand) {
  if (operand.kind == Kind::Not) return std::move(operand.operands[0]);
  std::string text = operand.text.empty() ? "" : "not " + grouped(operand.text);
  Formula negated = unary(Kind::Not, std::move(operand));
  negated.text = std::move(text);
  return negated;
}

Formula conjunction(Formula left, Formula right) {
  if (is_truth(left, true)) return right;
  return is_truth(right, true) ? left : joined(Kind::And, std::move(left), std::move(right), " and ");
}

Formula disjunction(Formula left, Formula right) {
  if (is_truth(left, false)) return right;
  return is_truth(right, false) ? left : joined(Kind::Or, std::move(left), std::move(right), " or ");
}

Formula always(Formula operand, std::optional<Nanoseconds> within) {
  return binary(Kind::Release, truth(false), std::move(operand), within);
}

Formula eventually(Formula operand, std::optional<Nanoseconds> within) {
  return binary(Kind::Until, truth(true), std::move(operand), within);
}

Formula unless(Formula left, Formula right) {
  Formula either = disjunction(std::move(left), right);
  return binary(Kind::Release, std::move(right), std::move(either));
}

Formula* operand_of_always(Formula& formula) {
  const bool is_always = formula.kind == Kind::Release && !formula.bound && is_truth(formula.operands[0], false);
  return is_always ? &formula.operands[1] : nullptr;
}

Formula cut_at(Formula formula, const Formula& end) {
  if (!has_future(formula)) return formula;
  for (Formula& operand : formula.operands) {
    operand = cut_at(std::move(operand), end);
    if (formula.kind == Kind::Release)
      operand = disjunction(std::move(operand), end);
    else if (formula.looks_ahead())
      operand = conjunction(std::move(operand), negation(end));
  }
  return formula;
}

bool is_event(const System& system, const Formula& formula) {
  const auto event = [&](const Formula& operand) { return is_event(system, operand); };
  switch (formula.kind) {
  case Kind::Atom: return is_event(system, formula.expr);
  case Kind::Rises:
  case Kind::Falls:
  case Kind::Changes: return true;
  case Kind::And:
  case Kind::Surely: return std::ranges::any_of(formula.operands, event);
  case Kind::Or: return std::ranges::all_of(formula.operands, event);
  default: return false;
  }
}

bool is_steady(const System& system, const Formula& formula) {
  switch (formula.kind) {
  case Kind::Atom: return !contains(formula.expr, [&](const Expr& expr) { return reads_event(system, expr); });
  case Kind::Rises:
  case Kind::Falls:
  case Kind::Changes:
  case Kind::Previous: return false;
  case Kind::Once: return true;
  default:
    return std::ranges::all_of(formula.operands, [&](const Formula& operand) { return is_steady(system, operand); });
  }
}

void for_each_observable(const Expr& expr, const std::function<void(ObservableId)>& visit) {
  if (expr.op == Op::Observed) visit(ObservableId(expr.index));
  for (const Expr& operand : expr.operands) for_each_observable(operand, visit);
}

void for_each_observable(const Formula& formula, const std::function<void(ObservableId)>& visit) {
  for_each_observable(formula.expr, visit);
  for (const Formula& operand : formula.operands) for_each_observable(operand, visit);
  for (const Expr& capture : formula.captures) for_each_observable(capture, visit);
}

std::vector<ObservableId> observables_of(const Property& property) {
  std::vector<ObservableId> all;
  const auto add = [&](ObservableId id) {
    if (std::ranges::count(all, id) == 0) all.push_back(id);
  };
  if (property.trigger) for_each_observable(*property.trigger, add);
  for_each_observable(property.claim, add);
  for (const Expr& capture : property.captures) for_each_observable(capture, add);
  return all;
}

} // namespace archec::sys
