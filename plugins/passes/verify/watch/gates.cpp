#include "watch/gates.hpp"

#include "system/logic.hpp"

namespace archec::verify {
namespace {

using Kind = sys::Formula::Kind;

bool is_timed(const monitor::GateLogic& gate) { return gate.formula->bound.has_value(); }

void forget_times(const monitor::GateLogic& gate, Cell& cell, Nanoseconds earliest) {
  const Nanoseconds oldest = earliest - *gate.formula->bound;
  // What lasts is noted again at the next observation, as of that or of just before.
  const Nanoseconds noted_again = gate.steady_operand ? earliest : earliest - 1;
  for (auto [time, truth] : {std::pair(&cell.surely, Truth::True), std::pair(&cell.possibly, Truth::Unknown)}) {
    if (*time == never) continue;
    if (gate.kind != Kind::Once)
      *time = std::max(*time, gate.kind == Kind::For ? oldest : oldest - 1);
    else if (*time < oldest || (cell.lasts && cell.held >= truth && *time <= noted_again))
      *time = never;
  }
  if (gate.kind == Kind::Once && (!cell.lasts || cell.held == Truth::False)) {
    cell.lasts = false;
    cell.held = Truth::False;
  }
}

} // namespace

Gates::Gates(const sys::System& system, std::span<const sys::Expr> captures) : system_(system) {
  for (const sys::Expr& capture : captures) readings_.push_back({Reading::Kind::Capture, &capture});
}

Gates::Output Gates::add(const sys::Formula& formula) {
  Gate gate{{.formula = &formula, .kind = formula.kind}, none, static_cast<Output>(gates_.size())};
  if (!formula.operands.empty()) {
    gate.left = add(formula.operands.front());
    gate.right = formula.operands.size() > 1 ? add(formula.operands[1]) : gate.left;
    gate.reads_captures = gates_[gate.left].reads_captures || gates_[gate.right].reads_captures;
    if (formula.looks_back()) gate.learn_operands(system_, settling_);
  } else if (formula.kind != Kind::Elapsed) {
    gate.reading = static_cast<std::uint32_t>(readings_.size());
    readings_.push_back(
        {formula.kind == Kind::Atom ? Reading::Kind::Condition : Reading::Kind::Changing, &formula.expr});
    gate.reads_captures = contains(formula.expr, [](const sys::Expr& expr) { return expr.op == sys::Op::Captured; });
    if (formula.kind == Kind::Changes && !is_steady(system_, sys::atom(formula.expr, {}))) settling_.is_needed = true;
  } else if (formula.expr.op == sys::Op::Observed) {
    gate.reading = static_cast<std::uint32_t>(readings_.size());
    readings_.push_back(
        {Reading::Kind::Passage, nullptr, system_.observables[sys::ObservableId(formula.expr.index)].message});
  }
  gates_.push_back(gate);
  return static_cast<Output>(gates_.size() - 1);
}

Gates::Output Gates::add_leaf(const sys::Formula& formula) {
  settling_.is_needed = settling_.is_needed || !is_steady(system_, formula);
  return add(formula);
}

Gates::Output Gates::output_of(const sys::Formula& formula) const {
  const auto found = std::ranges::find(gates_, &formula, &Gate::formula);
  return found != gates_.end() ? static_cast<Output>(found - gates_.begin()) : none;
}

bool Gates::counts_time() const { return std::ranges::any_of(gates_, is_timed); }

bool Gates::remembers() const {
  return std::ranges::any_of(gates_, [](const Gate& gate) { return gate.formula->looks_back() || is_timed(gate); });
}

void Gates::observe(Cells& cells, monitor::Moment moment, bool of_captures, monitor::GatePass& pass) const {
  for (Output output = 0; output < gates_.size(); ++output) {
    const Gate& gate = gates_[output];
    if (gate.reads_captures != of_captures) continue;
    // An edge is an event of its whole step, unless it is of a message that has just passed again.
    if (!moment.repeats || !is_edge(gate.kind) || shows_anew(output))
      gate.formula->operands.empty() ? read(gate, cells[output], moment, pass)
                                     : update(gate, cells[output], cells, moment, pass);
    pass.has_edge = pass.has_edge || (is_edge(gate.kind) && cells[output].value == Truth::True);
  }
  if (!settling_.is_needed || !(pass.has_edge || hears_message())) return;
  pass.unsettled = true;
  pass.lull = settling_.lull;
}

void Gates::read(const Gate& gate, Cell& cell, monitor::Moment moment, monitor::GatePass& pass) const {
  const Alphabet::Sign* sign = gate.reading != none ? &alphabet_->signs[gate.reading] : nullptr;
  const auto truth = sign != nullptr ? static_cast<Truth>(sign->truth.get(letter_)) : Truth::False;
  if (gate.kind == Kind::Atom) {
    cell.value = truth;
  } else if (gate.kind == Kind::Changes) {
    changes(cell,
            sign != nullptr && truth == Truth::True ? Value::unsigned_integer(sign->value.get(letter_)) : Value());
  } else {
    // It counts from the start of the run until its message has come, and is unknown for so long unless that is enough.
    if (truth == Truth::True || cell.surely == never) cell.surely = moment.time;
    cell.started = cell.started || truth == Truth::True || sign == nullptr;
    elapsed(cell, *gate.formula, Value::integer(cell.surely), moment, pass.due);
    if (!cell.started && cell.value == Truth::False) cell.value = Truth::Unknown;
  }
}

bool Gates::shows_anew(Output output) const {
  for (Output below = gates_[output].first; below <= output; ++below)
    if (gates_[below].reading != none && alphabet_->signs[gates_[below].reading].is_new.get(letter_) != 0) return true;
  return false;
}

bool Gates::has_erred(Output first, Output past) const {
  for (Output output = first; output < past; ++output)
    if (gates_[output].reading != none && alphabet_->signs[gates_[output].reading].erred.get(letter_) != 0) return true;
  return false;
}

void Gates::shift(Cells& cells, Nanoseconds passed) const {
  for (Output output = 0; output < gates_.size(); ++output)
    for (Nanoseconds* time : {&cells[output].surely, &cells[output].possibly})
      if (is_timed(gates_[output]) && *time != never) *time -= passed;
}

void Gates::forget(Cells& cells, Nanoseconds earliest, bool between_steps) const {
  for (Output output = 0; output < gates_.size(); ++output) {
    if (is_timed(gates_[output])) forget_times(gates_[output], cells[output], earliest);
    if (between_steps) cells[output].value = Truth::False;
  }
}

bool Gates::has_just_begun(const Cells& cells) const {
  for (Output output = 0; output < gates_.size(); ++output)
    for (const Nanoseconds time : {cells[output].surely, cells[output].possibly})
      if (is_timed(gates_[output]) && (time == 0 || time == -1)) return true;
  return false;
}

} // namespace archec::verify
