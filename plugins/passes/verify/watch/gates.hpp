// The pieces of a property that do not look ahead, as the monitors' gates, fed with letters. Times count from now.
#pragma once

#include "monitor/gate.hpp"
#include "watch/letter.hpp"

namespace archec::verify {

using monitor::Cell;
using Cells = std::vector<Cell>;

class Gates final : public monitor::Leaves {
public:
  using Output = std::uint32_t;

  Gates(const sys::System& system, std::span<const sys::Expr> captures);

  Output add(const sys::Formula& formula);
  Output add_leaf(const sys::Formula& formula) override;
  /// Of one that has been added.
  Output output_of(const sys::Formula& formula) const;

  std::size_t size() const { return gates_.size(); }
  /// The captures come first.
  std::span<const Reading> readings() const { return readings_; }
  bool counts_time() const;
  /// Whether any carries something from one observation to the next.
  bool remembers() const;

  /// For the calls that follow.
  void read(const Alphabet& alphabet, ConstRow letter) {
    alphabet_ = &alphabet;
    letter_ = letter;
  }
  /// Either those that read `trigger()`, which come second, or the others.
  void observe(Cells& cells, monitor::Moment moment, bool of_captures, monitor::GatePass& pass) const;
  bool shows_anew(Output output) const override;
  /// Once those that do not read `trigger()` are observed.
  bool may_hold(const Cells& cells, Output output) const {
    return gates_[output].reads_captures || cells[output].value == Truth::True;
  }
  bool hears_message() const { return alphabet_->hears_message.get(letter_) != 0; }
  /// Among the gates from `first` up to `past`.
  bool has_erred(Output first, Output past) const;

  void shift(Cells& cells, Nanoseconds passed) const;
  /// Makes equal the cells that no observation at `earliest` or later could tell apart.
  void forget(Cells& cells, Nanoseconds earliest, bool between_steps) const;
  /// Whether one has begun to count at this very time.
  bool has_just_begun(const Cells& cells) const;

private:
  struct Gate : monitor::GateLogic {
    std::uint32_t reading = none;
    Output first = 0; ///< Of those below it, which lie in a row.
  };

  void read(const Gate& gate, Cell& cell, monitor::Moment moment, monitor::GatePass& pass) const;

  const sys::System& system_;
  std::vector<Gate> gates_; ///< Operands come first.
  std::vector<Reading> readings_;
  monitor::Settling settling_;
  const Alphabet* alphabet_ = nullptr;
  ConstRow letter_ = nullptr;
};

} // namespace archec::verify
