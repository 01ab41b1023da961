// Formulas that do not look ahead, as gates with a fixed memory.
#pragma once

#include "monitor/engine.hpp"
#include "monitor/gate.hpp"

namespace archec::monitor {

/// Whether it changes only when a step gives an observable a new value: it reads no event, clock or `trigger()`.
bool is_quantity(const sys::System& system, const sys::Expr& expr);

class Circuit final : public Leaves {
public:
  using Output = std::uint32_t;
  using Memory = std::vector<Cell>;
  using Pass = GatePass;

  /// An output whose being unknown leaves something unjudged.
  struct Watched {
    Output output = 0;
    bool at_messages = false; ///< It can be unknown only at a step that brings a message.
  };

  explicit Circuit(Engine& engine) : system_(engine.system()), engine_(engine) {}

  /// What must wake whoever observes it.
  Interests& interests() { return interests_; }

  /// The formula must outlive the circuit.
  Output add(const sys::Formula& formula);
  /// Says that an output's value matters at steps where nothing that it reads happens.
  void watch_between_events(const sys::Formula& formula);
  Output add_leaf(const sys::Formula& formula) override {
    const Output output = add(formula);
    watch_between_events(formula);
    return output;
  }

  /// The circuit does this itself for each condition whose being unknown it reads as false.
  void watch_for_unknown(Output output);
  std::span<const Watched> watched() const { return watched_; }
  /// Whether this step brings a message that it reads.
  bool hears_message() const {
    return std::ranges::any_of(events_, [](const Truth* event) { return *event == Truth::True; });
  }

  bool shows_anew(Output output) const override { return engine_.shows_anew(*gates_[output].formula); }

  Pass observe(Moment moment);
  Truth operator[](Output output) const { return memory_[output].value; }
  const Memory& memory() const { return memory_; }

  /// The gates that read `trigger(e)` have a memory for each trigger, which starts when that does.
  void reset(Memory& own) const { own.assign(gates_.size(), {}); }
  Pass observe_for(Memory& own, std::span<const Value> captured, Moment moment) const;

private:
  struct Gate : GateLogic {
    const Truth* given = nullptr;    ///< If the engine keeps its truth.
    const Value* observed = nullptr; ///< If its expression is only that.
  };

  Output add(const Gate& gate);
  Output add_atom(const sys::Formula& atom, const sys::Expr& condition);
  Output add_reader(const sys::Formula& formula);
  const Truth* truth_kept_for(const sys::Expr& condition);
  bool lasts_through(const Gate& gate, Moment moment) const;
  static void read(const Gate& gate, Cell& cell, const Value& value, Moment now, Pass& pass);
  void settle(Pass& pass) const;

  const sys::System& system_;
  Engine& engine_;
  std::vector<Gate> gates_; ///< Operands come first.
  Memory memory_;
  std::vector<const Truth*> events_;
  std::vector<Watched> watched_;
  Settling settling_;
  std::vector<const sys::Expr*> atoms_; ///< Those that are made of given truths.
  Interests interests_;
};

} // namespace archec::monitor
