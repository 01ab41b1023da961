// What each operator that does not look ahead remembers, and makes of an observation. The monitors of a run and the
// checker's automata share it.
#pragma once

#include "monitor/moment.hpp"
#include "system/system.hpp"

namespace archec::monitor {

/// What one gate remembers.
struct Cell {
  Truth value = Truth::False;
  Truth held = Truth::False; ///< Its operand as it was before, or its own result so far.
  bool started = false;
  bool lasts = false;            ///< `held` stays so until the next observation.
  std::int64_t surely = never;   ///< When its operand came to be true, or last was; for `changes`, the last value.
  std::int64_t possibly = never; ///< The same for true or unknown.

  bool operator==(const Cell&) const = default;
};

/// What one observation showed, beside the outputs.
struct GatePass {
  Nanoseconds due = never; ///< When an output may change by itself.
  bool unsettled = false;  ///< An output may change at the next step, whatever that brings.
  bool clouded = false;    ///< A `once` or a `since` is unknown only because of something unknown in the past.
  bool has_edge = false;   ///< Something rose, fell or changed.
  Nanoseconds lull = never;

  Wake wake() const { return {due, unsettled, lull}; }
};

/// What a formula needs of the quiet after an event.
struct Settling {
  bool is_needed = false;   ///< Whether the step after an event must be looked at too.
  Nanoseconds lull = never; ///< The shortest `for` that the quiet can start.
};

struct GateLogic {
  const sys::Formula* formula = nullptr;
  sys::Formula::Kind kind{};
  std::uint32_t left = 0; ///< Its operands' cells.
  std::uint32_t right = 0;
  bool steady_operand = false;
  bool event_operand = false;
  bool edge_operand = false; ///< An event that is unknown for as long as what it watches is.
  bool reads_captures = false;

  /// For a gate that looks back.
  void learn_operands(const sys::System& system, Settling& settling);
};

/// The gates that work out the pieces of a claim that do not look ahead.
class Leaves {
public:
  /// Gives the cell that holds its truth, which matters at every observation.
  virtual std::uint32_t add_leaf(const sys::Formula& formula) = 0;
  /// At an observation that `repeats`: whether it brings anything that the cell reads.
  virtual bool shows_anew(std::uint32_t cell) const = 0;

protected:
  ~Leaves() = default;
};

/// Equal for equal values, and for a number different for different ones. A text or a list is not kept whole.
std::uint64_t fingerprint(const Value& value);

inline void changes(Cell& cell, const Value& value) {
  cell.value = Truth::Unknown;
  if (!value.known()) return;
  const auto now = static_cast<std::int64_t>(fingerprint(value));
  cell.value = truth_of(cell.started && cell.surely != now);
  cell.surely = now;
  cell.started = true;
}

inline void elapsed(Cell& cell, const sys::Formula& formula, const Value& start, Moment now, Nanoseconds& due) {
  // What has not come yet is at least as old as the run.
  const Nanoseconds end = after(start.known() ? start.as_integer() : 0, formula.bound.value_or(0));
  const bool goes_past = !now.is_step && !now.ends_run;
  const bool over = now.time > end || (now.time == end && (goes_past || !formula.strict));
  cell.value = over || start.known() ? truth_of(over) : Truth::Unknown;
  if (!over && !now.ends_run) due = std::min(due, end);
}

inline void held_for(Cell& cell, Truth operand, Nanoseconds length, Nanoseconds now, Nanoseconds& due) {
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

inline void once_within(Cell& cell, Truth operand, bool steady, bool lasts, Nanoseconds length, Nanoseconds now,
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

inline void remember(const GateLogic& gate, Cell& cell, Truth left, Truth right, Moment moment, GatePass& pass) {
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
  cell.value = cell.held =
      std::max(right, gate.kind == sys::Formula::Kind::Since ? std::min(left, cell.held) : cell.held);
  pass.clouded = pass.clouded || (cell.value == Truth::Unknown && left != Truth::Unknown && right != Truth::Unknown);
}

/// For a gate with no expression of its own, once its operands have their values.
inline void update(const GateLogic& gate, Cell& cell, const std::vector<Cell>& memory, Moment moment, GatePass& pass) {
  using Kind = sys::Formula::Kind;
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

} // namespace archec::monitor
