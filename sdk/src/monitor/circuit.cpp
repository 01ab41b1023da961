#include "monitor/circuit.hpp"

#include "system/logic.hpp"

#include <bit>

namespace archec::monitor {
namespace {

using Kind = sys::Formula::Kind;
using Cell = Circuit::Cell;

bool has_expression(Kind kind) { return kind == Kind::Atom || kind == Kind::Elapsed || kind == Kind::Changes; }

/// Whether, below its `and`, `or` and `not`, it is only events and conditions on quantities, whose truth the engine
/// keeps.
bool is_made_of_givens(const sys::System& system, const sys::Expr& expr) {
  if (!is_connective(expr.op)) return expr.op == sys::Op::Observed || is_quantity(system, expr);
  return std::ranges::all_of(expr.operands,
                             [&](const sys::Expr& operand) { return is_made_of_givens(system, operand); });
}

/// Equal for equal values, and for a number different for different ones. A text or a list is not kept whole.
std::uint64_t fingerprint(const Value& value) {
  if (value.kind() == Value::Kind::Text) return std::hash<std::string_view>()(value.as_text());
  if (value.kind() != Value::Kind::List)
    return value.is_real() ? std::bit_cast<std::uint64_t>(value.as_real() + 0.0) : value.as_bits();
  std::uint64_t mixed = value.as_list().size();
  for (const Value& item : value.as_list()) mixed = std::rotl((mixed ^ fingerprint(item)) * 0x9E37'79B9'7F4A'7C15U, 29);
  return mixed;
}

void changes(Cell& cell, const Value& value) {
  cell.value = Truth::Unknown;
  if (!value.known()) return;
  const auto now = static_cast<std::int64_t>(fingerprint(value));
  cell.value = truth_of(cell.started && cell.surely != now);
  cell.surely = now;
  cell.started = true;
}

void elapsed(Cell& cell, const sys::Formula& formula, const Value& start, Moment now, Nanoseconds& due) {
  // What has not come yet is at least as old as the run.
  const Nanoseconds end = after(start.known() ? start.as_integer() : 0, formula.bound.value_or(0));
  const bool goes_past = !now.is_step && !now.ends_run;
  const bool over = now.time > end || (now.time == end && (goes_past || !formula.strict));
  cell.value = over || start.known() ? truth_of(over) : Truth::Unknown;
  if (!over && !now.ends_run) due = std::min(due, end);
}

void held_for(Cell& cell, Truth operand, Nanoseconds length, Nanoseconds now, Nanoseconds& due) {
  // What is unknown from the start may have held for any time before it.
  if (!cell.started && operand == Truth::Unknown) cell.possibly = -length;
  cell.started = true;
  cell.surely = operand == Truth::True ? std::min(cell.surely, now) : never;
  cell.possibly = operand != Truth::False ? std::min(cell.possibly, now) : never;
  cell.value = Truth::False;
  for (const auto& [since, truth] : {std::pair(cell.possibly, Truth::Unknown), std::pair(cell.surely, Truth::True)}) {
    if (now >= after(since, length))
      cell.value = truth;
    else
      due = std::min(due, after(since, length));
  }
}

void once_within(Cell& cell, Truth operand, bool steady, bool lasts, Nanoseconds length, Nanoseconds now,
                 Nanoseconds& due) {
  const auto note = [&](Truth truth, Nanoseconds time) {
    if (truth == Truth::True) cell.surely = cell.surely == never ? time : std::max(cell.surely, time);
    if (truth != Truth::False) cell.possibly = cell.possibly == never ? time : std::max(cell.possibly, time);
  };
  // A condition held right up to the moment at which it is seen to have stopped; anything else until just before.
  if (cell.lasts) note(cell.held, steady ? now : now - 1);
  note(operand, now);
  cell.lasts = lasts;
  cell.held = operand;
  cell.value = Truth::False;
  for (const auto& [last, truth] : {std::pair(cell.possibly, Truth::Unknown), std::pair(cell.surely, Truth::True)}) {
    if (last == never || now - last > length) continue;
    cell.value = truth;
    if (!cell.lasts || operand < truth) due = std::min(due, after(last, length + 1));
  }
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
  Gate gate{.formula = &formula, .kind = formula.kind};
  gate.left = add(formula.operands.front());
  gate.right = formula.operands.size() > 1 ? add(formula.operands[1]) : gate.left;
  gate.reads_captures = gates_[gate.left].reads_captures || gates_[gate.right].reads_captures;
  if (formula.looks_back()) {
    gate.steady_operand =
        std::ranges::all_of(formula.operands, [&](const auto& operand) { return is_steady(system_, operand); });
    gate.event_operand = is_event(system_, formula.operands[0]);
    gate.edge_operand = gate.event_operand && !needs_message(system_, formula.operands[0], true);
    const bool only_notes_events = formula.kind == Kind::Once && gate.event_operand;
    settles_ = settles_ || formula.kind == Kind::Previous || (!gate.steady_operand && !only_notes_events);
    if (formula.kind == Kind::For && !gate.steady_operand && !gate.event_operand && formula.bound > 0)
      lull_ = std::min(lull_, formula.bound.value_or(never));
  }
  if (formula.kind == Kind::Surely) watch_for_unknown(gate.left);
  return add(gate);
}

Circuit::Output Circuit::add(const Gate& gate) {
  gates_.push_back(gate);
  memory_.emplace_back();
  return static_cast<Output>(gates_.size() - 1);
}

Circuit::Output Circuit::add_atom(const sys::Formula& atom, const sys::Expr& condition) {
  if (!is_connective(condition.op)) return add({.formula = &atom, .given = truth_kept_for(condition)});
  const Output left = add_atom(atom, condition.operands[0]);
  if (condition.op == sys::Op::Not) return add({.formula = &atom, .kind = Kind::Not, .left = left, .right = left});
  const Output right = add_atom(atom, condition.operands[1]);
  return add(
      {.formula = &atom, .kind = condition.op == sys::Op::And ? Kind::And : Kind::Or, .left = left, .right = right});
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
    settles_ = settles_ || formula.kind == Kind::Changes;
  });
  const Value* observed = formula.expr.op == sys::Op::Observed ? &engine_.observed()[formula.expr.index] : nullptr;
  return add({.formula = &formula, .kind = formula.kind, .observed = observed, .reads_captures = reads_captures});
}

void Circuit::watch_between_events(const sys::Formula& formula) { settles_ = settles_ || !is_steady(system_, formula); }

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
  if (!settles_ || !(pass.has_edge || hears_message())) return;
  pass.unsettled = true;
  pass.lull = lull_;
}

inline void Circuit::read(const Gate& gate, Cell& cell, const Value& value, Moment now, Pass& pass) {
  if (gate.kind == Kind::Atom)
    cell.value = truth_of(value);
  else if (gate.kind == Kind::Changes)
    changes(cell, value);
  else
    elapsed(cell, *gate.formula, value, now, pass.due);
}

inline void Circuit::update(const Gate& gate, Cell& cell, const Memory& memory, Moment moment, Pass& pass) {
  const Truth left = memory[gate.left].value;
  const Truth right = memory[gate.right].value;
  switch (gate.kind) {
  case Kind::Not: cell.value = !left; break;
  case Kind::And: cell.value = std::min(left, right); break;
  case Kind::Or: cell.value = std::max(left, right); break;
  case Kind::Implies: cell.value = std::max(!left, right); break;
  case Kind::Surely: cell.value = truth_of(left == Truth::True); break;
  case Kind::Rises:
    cell.value = left == Truth::True ? !cell.held : left;
    if (left != Truth::Unknown) cell.held = left;
    break;
  case Kind::Falls:
    cell.value = left == Truth::False ? cell.held : !left;
    if (left != Truth::Unknown) cell.held = left;
    break;
  case Kind::For: held_for(cell, left, gate.formula->bound.value_or(0), moment.time, pass.due); break;
  case Kind::Previous:
    if (!moment.repeats) cell.value = cell.held;
    if (moment.is_step) cell.held = left;
    pass.unsettled = pass.unsettled || cell.value != left;
    break;
  default: remember(gate, cell, left, right, moment, pass);
  }
}

void Circuit::remember(const Gate& gate, Cell& cell, Truth left, Truth right, Moment moment, Pass& pass) {
  if (const std::optional<Nanoseconds>& bound = gate.formula->bound) {
    // What a calm look finds lasts too, or each look would ask for another, however long the silence.
    const bool lasts =
        gate.steady_operand || (!moment.is_step && !pass.has_edge) || (gate.edge_operand && left == Truth::Unknown);
    once_within(cell, left, gate.steady_operand, lasts, *bound, moment.time, pass.due);
    // Each step at which such an operand still holds starts the window anew.
    const bool may_go_on = gate.event_operand ? left == Truth::Unknown : left != Truth::False;
    pass.unsettled = pass.unsettled || (!gate.steady_operand && may_go_on);
    return;
  }
  cell.value = cell.held = std::max(right, gate.kind == Kind::Since ? std::min(left, cell.held) : cell.held);
  pass.clouded = pass.clouded || (cell.value == Truth::Unknown && left != Truth::Unknown && right != Truth::Unknown);
}

} // namespace archec::monitor
