// Formulas that do not look ahead, as gates with a fixed memory.
#pragma once

#include "eval/evaluator.hpp"
#include "monitor/moment.hpp"

namespace archec::monitor {

class Circuit {
public:
  using Output = std::uint32_t;

  /// What one gate remembers.
  struct Cell {
    Truth value = Truth::False;
    Truth held = Truth::False; ///< Its operand as it was before, or its own result so far.
    bool started = false;
    bool lasts = false;            ///< `held` stays so until the next observation.
    bool looked = false;           ///< The last observation was a look.
    std::int64_t surely = never;   ///< When its operand came to be true, or last was; for `changes`, the last value.
    std::int64_t possibly = never; ///< The same for true or unknown.

    bool operator==(const Cell&) const = default;
  };
  using Memory = std::vector<Cell>;

  /// What one observation showed, beside the outputs.
  struct Pass {
    Nanoseconds due = never; ///< When an output may change by itself.
    bool unsettled = false;  ///< An output may change at the next step, whatever that brings.
    bool clouded = false;    ///< A `once` or a `since` is unknown only because of something unknown in the past.
  };

  Circuit(const sys::System& system, std::span<const Value> observed) : system_(system), observed_(observed) {}

  /// The formula must outlive the circuit.
  Output add(const sys::Formula& formula);
  /// Says that an output's value matters at steps where nothing that it reads happens.
  void watch_between_events(const sys::Formula& formula);

  Pass observe(Moment moment, eval::Evaluator& evaluator);
  Truth operator[](Output output) const { return memory_[output].value; }
  const Memory& memory() const { return memory_; }

  /// The gates that read `trigger(e)` have a memory for each trigger, which starts when that does.
  void reset(Memory& own) const { own.assign(gates_.size(), {}); }
  Pass observe_for(Memory& own, std::span<const Value> captured, Moment moment, eval::Evaluator& evaluator) const;

private:
  struct Gate {
    const sys::Formula* formula = nullptr;
    sys::Formula::Kind kind{};
    Output left = 0;
    Output right = 0;
    bool steady_operand = false;
    bool event_operand = false;
    bool reads_captures = false;
  };

  static void update(const Gate& gate, Cell& cell, const Memory& memory, Moment moment, Pass& pass);
  static void remember(const Gate& gate, Cell& cell, Truth left, Truth right, Moment moment, Pass& pass);
  static void read(const Gate& gate, Cell& cell, const Value& value, Moment now, Pass& pass);
  bool stirred(const Memory& memory) const;

  const sys::System& system_;
  std::span<const Value> observed_;
  std::vector<Gate> gates_; ///< Operands come first.
  Memory memory_;
  std::vector<sys::ObservableId> events_;
  bool settles_ = false; ///< Whether the step after an event must be looked at too.
};

} // namespace archec::monitor
