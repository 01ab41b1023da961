#include "monitor/circuit.hpp"

#include "system/logic.hpp"

namespace archec::monitor {
namespace {

using Kind = sys::Formula::Kind;

bool has_expression(Kind kind) { return kind == Kind::Atom || kind == Kind::Elapsed || kind == Kind::Changes; }

/// Whether, below its `and`, `or` and `not`, it is only events and conditions on quantities, whose truth the engine
/// keeps.
bool is_made_of_givens(const sys::System& system, const sys::Expr& expr) {
  if (!is_connective(expr.op)) return expr.op == sys::Op::Observed || is_quantity(system, expr);
  return std::ranges::all_of(expr.operands,
                             [&](const sys::Expr& operand) { return is_made_of_givens(system, operand); });
}

} // namespace

bool is_quantity(const sys::System& system, const sys::Expr& expr) {
  return !contains(expr, [&](const sys::Expr& e) {
    if (e.op != sys::Op::Observed) return e.op == sys::Op::Captured;
    const sys::Observable& what = system.observables[sys::ObservableId(e.index)];
    return what.is_event() || what.kind == sys::Observable::Kind::Time;
  });
}

Circuit::Output Circuit::add(const sys::Formula& formula) {
  if (formula.kind == Kind::Atom && is_made_of_givens(system_, formula.expr)) {
    atoms_.push_back(&formula.expr);
    return add_atom(formula, formula.expr);
  }
  if (has_expression(formula.kind)) return add_reader(formula);
  Gate gate{{.formula = &formula, .kind = formula.kind}};
  gate.left = add(formula.operands.front());
  gate.right = formula.operands.size() > 1 ? add(formula.operands[1]) : gate.left;
  gate.reads_captures = gates_[gate.left].reads_captures || gates_[gate.right].reads_captures;
  if (formula.looks_back()) gate.learn_operands(system_, settling_);
  if (formula.kind == Kind::Surely) watch_for_unknown(gate.left);
  return add(gate);
}

Circuit::Output Circuit::add(const Gate& gate) {
  gates_.push_back(gate);
  memory_.emplace_back();
  return static_cast<Output>(gates_.size() - 1);
}

Circuit::Output Circuit::add_atom(const sys::Formula& atom, const sys::Expr& condition) {
  if (!is_connective(condition.op)) return add({{.formula = &atom}, truth_kept_for(condition)});
  const Output left = add_atom(atom, condition.operands[0]);
  if (condition.op == sys::Op::Not) return add({{&atom, Kind::Not, left, left}});
  const Output right = add_atom(atom, condition.operands[1]);
  return add({{&atom, condition.op == sys::Op::And ? Kind::And : Kind::Or, left, right}});
}

const Truth* Circuit::truth_kept_for(const sys::Expr& condition) {
  if (is_quantity(system_, condition))
    return &interests_.probes.emplace_back(&engine_.quantities().test(condition))->truth;
  const sys::ObservableId event(condition.index);
  interests_.follows.push_back(event);
  return events_.emplace_back(&engine_.holds(event));
}

Circuit::Output Circuit::add_reader(const sys::Formula& formula) {
  const bool reads_captures =
      contains(formula.expr, [](const sys::Expr& expr) { return expr.op == sys::Op::Captured; });
  for_each_observable(formula.expr, [&](sys::ObservableId id) {
    const bool is_event = system_.observables[id].is_event();
    (reads_captures && !is_event ? interests_.overhears : interests_.follows).push_back(id);
    if (!is_event) return;
    events_.push_back(&engine_.holds(id));
    settling_.is_needed = settling_.is_needed || formula.kind == Kind::Changes;
  });
  const Value* observed = formula.expr.op == sys::Op::Observed ? &engine_.observed()[formula.expr.index] : nullptr;
  return add({{.formula = &formula, .kind = formula.kind, .reads_captures = reads_captures}, nullptr, observed});
}

void Circuit::watch_between_events(const sys::Formula& formula) {
  settling_.is_needed = settling_.is_needed || !is_steady(system_, formula);
}

void Circuit::watch_for_unknown(Output output) {
  const sys::Formula& formula = *gates_[output].formula;
  watched_.push_back({output, needs_message(system_, formula, true) || needs_message(system_, formula, false)});
}

/// An edge is an event of its whole step, unless it is of a message that has just passed again.
inline bool Circuit::lasts_through(const Gate& gate, Moment moment) const {
  return moment.repeats && is_edge(gate.kind) && !engine_.shows_anew(*gate.formula);
}

Circuit::Pass Circuit::observe(Moment moment) {
  eval::Evaluator& evaluator = engine_.evaluator();
  // Only an atom as a whole tells whether an `and` or an `or` spares it a run-time error.
  if (engine_.quantities().any_trouble()) [[unlikely]]
    for (const sys::Expr* atom : atoms_) evaluator.evaluate(*atom);
  Pass pass;
  Cell* cell = memory_.data();
  for (const Gate& gate : gates_) {
    if (gate.given != nullptr) {
      cell->value = *gate.given;
    } else if (lasts_through(gate, moment)) [[unlikely]] {
      pass.has_edge = pass.has_edge || cell->value == Truth::True;
    } else if (!gate.reads_captures) {
      if (has_expression(gate.kind))
        read(gate, *cell, gate.observed != nullptr ? *gate.observed : evaluator.evaluate(gate.formula->expr), moment,
             pass);
      else
        update(gate, *cell, memory_, moment, pass);
      pass.has_edge = pass.has_edge || (is_edge(gate.kind) && cell->value == Truth::True);
    }
    ++cell;
  }
  settle(pass);
  return pass;
}

Circuit::Pass Circuit::observe_for(Memory& own, std::span<const Value> captured, Moment moment) const {
  eval::Evaluator& evaluator = engine_.evaluator();
  Pass pass;
  for (std::size_t i = 0; i < gates_.size(); ++i) {
    const Gate& gate = gates_[i];
    if (!gate.reads_captures) {
      own[i].value = memory_[i].value;
    } else if (!lasts_through(gate, moment)) {
      if (has_expression(gate.kind))
        read(gate, own[i], evaluator.evaluate(gate.formula->expr, captured), moment, pass);
      else
        update(gate, own[i], own, moment, pass);
    }
    pass.has_edge = pass.has_edge || (is_edge(gate.kind) && own[i].value == Truth::True);
  }
  settle(pass);
  return pass;
}

inline void Circuit::settle(Pass& pass) const {
  if (!settling_.is_needed || !(pass.has_edge || hears_message())) return;
  pass.unsettled = true;
  pass.lull = settling_.lull;
}

inline void Circuit::read(const Gate& gate, Cell& cell, const Value& value, Moment now, Pass& pass) {
  if (gate.kind == Kind::Atom)
    cell.value = truth_of(value);
  else if (gate.kind == Kind::Changes)
    changes(cell, value);
  else
    elapsed(cell, *gate.formula, value, now, pass.due);
}

} // namespace archec::monitor
