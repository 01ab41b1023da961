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

/// Whether it can have the value `truth` only at a step where something happens.
bool only_at_events(const System& system, const Expr& expr, bool truth) {
  const auto needs_event = [&](const Expr& operand) { return only_at_events(system, operand, truth); };
  if (expr.op == Op::Not) return only_at_events(system, expr.operands[0], !truth);
  if (expr.op != Op::And && expr.op != Op::Or) return truth && reads_event(system, expr);
  return (expr.op == Op::And) == truth ? std::ranges::any_of(expr.operands, needs_event)
                                       : std::ranges::all_of(expr.operands, needs_event);
}

enum class Events : std::uint8_t { Messages, MessagesAndEdges };

bool only_at(Events events, const System& system, const Formula& formula, bool truth) {
  const auto operand = [&](std::size_t i, bool value) { return only_at(events, system, formula.operands[i], value); };
  const auto either_or_both = [](bool either, bool left, bool right) { return either ? left || right : left && right; };
  switch (formula.kind) {
  case Kind::Atom: return only_at_events(system, formula.expr, truth);
  case Kind::Rises:
  case Kind::Falls:
  case Kind::Changes: return truth && events == Events::MessagesAndEdges;
  case Kind::Surely: return truth && operand(0, true);
  case Kind::Not: return operand(0, !truth);
  case Kind::And: return either_or_both(truth, operand(0, truth), operand(1, truth));
  case Kind::Or: return either_or_both(!truth, operand(0, truth), operand(1, truth));
  case Kind::Implies: return either_or_both(!truth, operand(0, !truth), operand(1, truth));
  default: return false;
  }
}

/// Whether the event's coming could move the formula toward `truth`.
bool could_make(const Expr& expr, ObservableId event, bool truth) {
  if (expr.op == Op::Not) return could_make(expr.operands[0], event, !truth);
  const auto is_it = [&](const Expr& e) { return e.op == Op::Observed && e.index == event.index(); };
  if (expr.op != Op::And && expr.op != Op::Or) return is_it(expr) ? truth : contains(expr, is_it);
  return could_make(expr.operands[0], event, truth) || could_make(expr.operands[1], event, truth);
}

bool could_make(const Formula& formula, ObservableId event, bool truth) {
  if (formula.kind == Kind::Atom) return could_make(formula.expr, event, truth);
  if (formula.kind == Kind::Elapsed || is_edge(formula.kind)) {
    bool read = false;
    for_each_observable(formula, [&](ObservableId id) { read = read || id == event; });
    return read;
  }
  const bool negates = formula.kind == Kind::Not || formula.kind == Kind::Implies;
  return could_make(formula.operands[0], event, truth != negates) ||
         (formula.operands.size() > 1 && could_make(formula.operands[1], event, truth));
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
  // Two negations cancel, unless that would lose the only wording there is.
  if (operand.kind == Kind::Not && (operand.text.empty() || !operand.operands[0].text.empty()))
    return std::move(operand.operands[0]);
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
  return only_at(Events::MessagesAndEdges, system, formula, true);
}

bool fails_only_at_events(const System& system, const Formula& formula) {
  return only_at(Events::MessagesAndEdges, system, formula, false);
}

bool needs_message(const System& system, const Formula& formula, bool truth) {
  return only_at(Events::Messages, system, formula, truth);
}

bool could_excuse(const Property& property, ObservableId event) {
  return could_make(property.claim, event, true) || (property.trigger && could_make(*property.trigger, event, false));
}

bool is_timeless(const Formula& formula) {
  return !contains(formula, [](const Formula& node) {
    return node.kind == Kind::Elapsed || node.looks_back() || node.looks_ahead();
  });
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
