// The one form of requirements, EARS sentences, contracts and chains.
#pragma once

#include "system/expr.hpp"

#include <archec/time.hpp>

namespace archec::sys {

/// Something about a run that formulas read. Whoever drives the run, a log or a simulator, supplies its value.
struct Observable {
  /// The comments say which members count. With a part and no port, any of its ports will do.
  enum class Kind : std::uint8_t {
    Sent,          ///< Event: message, [part], [port]
    Received,      ///< Event: message, part, [port]
    Carried,       ///< Event: the message passed there with this field in it. message, field, part, port
    Field,         ///< message, field; as last sent, or with a part and a port as last seen there
    Raw,           ///< message, field
    Valid,         ///< message, field
    Previous,      ///< message, field
    Interval,      ///< message
    SentAt,        ///< message; from the start of the run
    LogTime,       ///< message
    Time,          ///< From the start of the run.
    SentCount,     ///< message
    ReceivedCount, ///< message
    Variable,      ///< part, variable
    InState,       ///< part, state
  };

  Kind kind = Kind::Time;
  MessageId message;
  FieldId field;
  PartId part;
  PortId port;
  VariableId variable;
  StateId state;

  bool is_event() const { return kind <= Kind::Carried; }
  auto operator<=>(const Observable&) const = default;
};

struct Formula {
  // clang-format off
  /// The comments give each node's operands.
  enum class Kind : std::uint8_t {
    Atom,    ///< expr, a boolean
    Elapsed, ///< At least `bound` has passed since the time `expr`, or since the start while that is unknown.
    Not,     ///< operand
    And,     ///< left, right
    Or,      ///< left, right
    Implies, ///< condition, consequence; captures
    Surely,  ///< operand, with unknown read as false

    Rises,    ///< operand
    Falls,    ///< operand
    Changes,  ///< expr
    For,      ///< operand; bound
    Previous, ///< operand
    Once,     ///< operand; [bound]
    Since,    ///< left, right

    Next,    ///< operand
    Until,   ///< left, right; [bound]. `eventually F` is `True until F`.
    Release, ///< left, right; [bound]. The right holds up to and including when the left does: `always F` if False.

    AX, EX, AF, EF, AG, EG, ///< operand
    AU, EU,                 ///< left, right
  };
  // clang-format on

  Kind kind = Kind::Atom;
  Expr expr;
  std::optional<Nanoseconds> bound;
  bool strict = false; ///< Elapsed: more than `bound` has passed, which is so once the steps of that instant are over.
  std::vector<Formula> operands;
  std::vector<Expr> captures; ///< What `trigger(e)` in the consequence keeps, each time the condition holds.
  std::string text;           ///< In the model's words, for messages; empty where the node has none of its own.

  bool looks_back() const { return kind >= Kind::Rises && kind <= Kind::Since; }
  bool looks_ahead() const { return kind >= Kind::Next; }
};

constexpr bool is_edge(Formula::Kind kind) { return kind >= Formula::Kind::Rises && kind <= Formula::Kind::Changes; }

/// Whether `test` holds for the formula or for any inside it.
template <class Test>
bool contains(const Formula& formula, const Test& test) {
  if (test(formula)) return true;
  for (const Formula& operand : formula.operands)
    if (contains(operand, test)) return true;
  return false;
}

/// Whether it has a future operator anywhere.
bool has_future(const Formula& formula);
/// Whether two formulas are built alike, however they were worded.
bool same(const Formula& a, const Formula& b);

/// `always (trigger implies claim)`, or the claim alone at the start of a run.
struct Property {
  enum class Scope : std::uint8_t { Always, AtStart, Ctl };

  Scope scope = Scope::Always;
  std::optional<Formula> trigger; ///< Never looks ahead. Nothing: the claim is made of every observation.
  Formula claim;
  std::vector<Expr> captures; ///< What `trigger(e)` in the claim keeps.
  /// Whether a claim that was unknown even once leaves the verdict open, as it does where the claim looks ahead.
  bool needs_every_answer = false;
  bool scope_must_close = false; ///< `before` and `between`: nothing is claimed in a scope that never closes.
};

/// What gets one verdict: it holds if all its properties do.
struct Check {
  enum class Kind : std::uint8_t { Requirement, Chain, Assumption, Guarantee };

  std::string id;
  Kind kind = Kind::Requirement;
  Location where;
  std::string title;
  std::vector<Property> properties;
  std::string not_checkable;  ///< Why it, or a piece of it, has no property: it is prose, say.
  std::string unchecked_text; ///< Why its text adds nothing to the formulas that it has beside it.
  std::string skipped;        ///< Why it does not apply: its `where` is false, say.
};

enum class LogCheck : std::uint8_t { Period, StaleAfter, Range, Counter, Checksum };

/// `monitor period, counter while ignition`
struct MonitorCondition {
  std::vector<LogCheck> checks;
  Formula condition;
};

} // namespace archec::sys
