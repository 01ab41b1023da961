#include "monitor/clock.hpp"

#include "system/logic.hpp"

namespace archec::monitor {
namespace {

using sys::Expr;
using sys::Op;

bool reads_clock(const sys::System& system, const Expr& expr) {
  return contains(expr, [&](const Expr& e) {
    return e.op == Op::Observed && system.observables[sys::ObservableId(e.index)].kind == sys::Observable::Kind::Time;
  });
}

bool reads_capture(const Expr* expr) {
  return contains(*expr, [](const Expr& e) { return e.op == Op::Captured; });
}

void add_tests(const sys::System& system, const Expr& expr, std::vector<const Expr*>& tests) {
  if (is_connective(expr.op))
    for (const Expr& operand : expr.operands) add_tests(system, operand, tests);
  else if (reads_clock(system, expr))
    tests.push_back(&expr);
}

void add_tests(const sys::System& system, const sys::Formula& formula, std::vector<const Expr*>& tests) {
  add_tests(system, formula.expr, tests);
  for (const sys::Formula& operand : formula.operands) add_tests(system, operand, tests);
}

std::vector<const Expr*> all_tests(const sys::System& system, const sys::Property& property) {
  std::vector<const Expr*> tests;
  if (property.trigger) add_tests(system, *property.trigger, tests);
  add_tests(system, property.claim, tests);
  return tests;
}

/// Whether it changes at a constant rate as time passes.
bool is_linear(const sys::System& system, const Expr& expr) {
  if (expr.op == Op::Observed || !reads_clock(system, expr)) return true;
  const auto is_fixed = [&](std::size_t i) { return !reads_clock(system, expr.operands[i]); };
  const bool keeps_rate = expr.op == Op::Add || expr.op == Op::Subtract || expr.op == Op::Negate ||
                          expr.op == Op::ToReal || expr.op == Op::Round ||
                          (expr.op == Op::Multiply && (is_fixed(0) || is_fixed(1))) ||
                          (expr.op == Op::Divide && is_fixed(1));
  return keeps_rate && std::ranges::all_of(expr.operands, [&](const Expr& e) { return is_linear(system, e); });
}

bool turns_once(const sys::System& system, const Expr& test) {
  return test.op >= Op::Less && test.op <= Op::GreaterEqual && is_linear(system, test.operands[0]) &&
         is_linear(system, test.operands[1]);
}

} // namespace

bool is_judged_only_at_events(const sys::System& system, const sys::Property& property) {
  const auto spans_time = [](const sys::Formula& node) { return node.looks_back() || node.looks_ahead(); };
  if (contains(property.claim, spans_time) || (property.trigger && contains(*property.trigger, spans_time)))
    return false;
  return (property.trigger && is_event(system, *property.trigger)) || fails_only_at_events(system, property.claim);
}

std::vector<const Expr*> clock_tests(const sys::System& system, const sys::Property& property) {
  std::vector<const Expr*> tests = all_tests(system, property);
  std::erase_if(tests, reads_capture); // Only a monitor knows what each trigger has kept.
  return tests;
}

bool samples_clock(const sys::System& system, const sys::Property& property) {
  const auto may_go_unseen = [&](const Expr* test) { return reads_capture(test) || !turns_once(system, *test); };
  return std::ranges::any_of(all_tests(system, property), may_go_unseen) && !is_judged_only_at_events(system, property);
}

} // namespace archec::monitor
