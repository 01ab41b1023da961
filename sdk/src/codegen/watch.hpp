// A model's checks as tables for a monitor of fixed size, which works as those of `monitor/` do.
#pragma once

#include "codegen/readers.hpp"
#include "monitor/monitor.hpp"
#include "monitor/progression.hpp"

namespace archec::codegen {

struct Gate : monitor::GateLogic {
  std::optional<std::size_t> reader; ///< If it has no operands.
  bool is_watched = false;           ///< Its being unknown leaves something unjudged.
  bool is_only_at_messages = false;
};

class Circuit final : public monitor::Leaves {
public:
  /// `captures` are those of its property.
  Circuit(const sys::System& system, Readers& readers, std::span<const sys::Expr> captures = {})
      : system_(system), readers_(readers), captures_(captures) {}

  /// Gives its gate. Throws lower::Refusal.
  std::uint32_t add(const sys::Formula& formula);
  std::uint32_t add_leaf(const sys::Formula& formula) override;
  void watch_between_events(const sys::Formula& formula);
  void watch_for_unknown(std::uint32_t gate);

  std::vector<Gate> gates; ///< Operands come first.
  monitor::Settling settling;

private:
  bool shows_anew(std::uint32_t /*cell*/) const override { return false; }
  std::uint32_t add_reader(const sys::Formula& formula, const sys::Expr& expr);
  std::uint32_t add(Gate gate);

  const sys::System& system_;
  Readers& readers_;
  std::span<const sys::Expr> captures_;
};

struct Monitor {
  const sys::Property& property;
  monitor::Method method;
  Circuit circuit;
  std::optional<std::uint32_t> trigger;
  std::uint32_t claim = 0; ///< Of an invariant; a window's answer.
  bool trigger_is_event = false;
  bool counts_each = false;
  bool reads_clock = false;
  std::optional<monitor::Progression> future;
  std::vector<std::size_t> captures; ///< These two are of readers.
  std::vector<std::size_t> clock_tests;

  bool is_only_at_start() const { return property.scope == sys::Property::Scope::AtStart; }
  // Of a window:
  Nanoseconds length() const { return property.claim.bound.value_or(monitor::never); }
  /// Otherwise its answer must go on holding.
  bool awaits() const { return property.claim.kind == sys::Formula::Kind::Until; }
};

struct WatchedCheck {
  const sys::Check& check;
  std::deque<Monitor> monitors;
  std::string unwatched;       ///< Why it, or a piece of it, has no monitor.
  bool is_beyond_code = false; ///< The simulator and replay do judge that piece.

  /// For a comment: its title, or else what is not monitored.
  std::string about() const;
};

/// One for each of the system's checks, in that order.
std::deque<WatchedCheck> watch_checks(const sys::System& system, Readers& readers);

} // namespace archec::codegen
