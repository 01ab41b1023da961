// The little language that a Program is written in. It has no recursion, no unbounded loop and no hidden conversion,
// and its expressions change nothing, so it can be run, printed as C or Rust, or made into a transition relation.
#pragma once

#include "program/types.hpp"

namespace archec::prog {

struct Procedure;
struct Timer;
using ProcedureId = sys::Id<Procedure>;
using TimerId = sys::Id<Timer>;

struct Expr {
  // clang-format off
  /// The comments give each node's operands, and what its `index` counts.
  enum class Kind : std::uint8_t {
    Constant,  ///< value
    Variable,  ///< index: a variable of the unit, or in a rig of `part`
    Local,     ///< index: a local of the procedure
    Observed,  ///< index: an observable of the system. Only in a case, which fails if it is unknown, and a watch.
    Member,    ///< struct; index: its member
    Element,   ///< array, position; it fails outside the array
    List,      ///< the items of an array, or the members of a struct
    Operation, ///< as `op` says, from ToReal to Choice, less Length. Only scalars are compared.
    Cast,      ///< operand, a scalar; saturates to the node's type
    Fit,       ///< operand, a scalar; as `Types::stored` gives it in the node's type
    HasRoom,   ///< Whether no link that would take the message `value` from the port `index` is full.

    // These stand only in a watch, which the engine does not run.
    Captured,  ///< index: a capture of the property
    Known,     ///< an Observed or a Captured; whether it has a value
  };
  // clang-format on

  Kind kind = Kind::Constant;
  sys::Op op = sys::Op::Constant;
  /// Whether this node, rather than one inside it, can meet a run-time error. If not, it needs no check.
  bool may_fail = false;
  TypeId type = sys::types::nothing;
  std::uint32_t index = 0;
  sys::PartId part;
  Value value;
  Range range; ///< Of a scalar: all that it can give, other than NaN. Only an unsigned one may pass the greatest i64.
  std::vector<Expr> operands;
  Location where;
  std::string_view destination; ///< Of a Fit, for messages: the variable or the field. May be empty.

  bool is_constant() const { return kind == Kind::Constant; }
};

/// Whether `test` holds for the expression or for any inside it.
template <class Test>
bool contains(const Expr& expr, const Test& test) {
  return test(expr) || std::ranges::any_of(expr.operands, [&](const Expr& inner) { return contains(inner, test); });
}

struct Callee {
  enum class Owner : std::uint8_t {
    Own,    ///< The caller's unit.
    Shared, ///< `Program::shared`
    Part,   ///< In a rig: the component of the part `index`.
    Fault,  ///< In a rig: its fault `index`.
    Driver, ///< In a case's watch: its rig's driver.
  };

  ProcedureId procedure;
  Owner owner = Owner::Own;
  std::uint32_t index = 0;
};

/// What the model leaves open. The simulator settles each kind in its own way, and a checker tries every value.
enum class Choice : std::uint8_t { Words, Extern, Branch, Input, Latency };

enum class Failure : std::uint8_t { Assertion, Unsettled, TooManyEvents };

inline constexpr std::int64_t most_moves = 100;
inline constexpr std::int64_t most_events = 16;

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  // clang-format off
  /// The comments give each one's operands, and which other members count.
  enum class Kind : std::uint8_t {
    Assign, ///< target, value. The value fits the target, and is worked out first.
    If,     ///< condition; two blocks
    Switch, ///< value; a block for each of `among`, which are single values. Any other value does nothing.
    Repeat, ///< counter, first, last; one block
    Call,   ///< arguments, and if it `has_result` then the target; callee
    Return, ///< [value]
    Send,   ///< the message's fields; port, message, and in a rig the part
    Start,  ///< delay; timer. One that runs starts again.
    Stop,   ///< timer
    Choose, ///< target; choice, among
    Fail,   ///< failure. The procedure goes on.
    Print,  ///< values...

    // The rest stand only in a rig.
    Input,   ///< the message's fields; part, port, message. The part takes it at once, unless it is suspended.
    Settle,  ///< part: it takes a step in which it only makes the moves that are left
    Pass,    ///< the message's fields, delay; message. In a fault: it goes on to the next.
    Discard, ///< the message's fields; message. In a fault: says that it is lost.
    Suspend, ///< part, and those inside it
    Resume,  ///< part: undoes one Suspend
    Restart, ///< part, and those inside it: each forgets all, and takes its first step again

    Tell, ///< whether it is known, value. It ends each reader of a watch.
  };
  // clang-format on

  Kind kind = Kind::Assign;
  bool has_result = false;
  Choice choice = Choice::Words;
  Failure failure = Failure::Assertion;
  Location where;
  std::vector<Expr> operands;
  std::vector<Block> blocks;
  std::vector<Range> among;
  Callee callee;
  TimerId timer;
  sys::PartId part;
  sys::PortId port;
  sys::MessageId message;
};

/// Calls `visit` for every statement, those inside others too.
template <class Visit>
void for_each_statement(std::span<const Statement> block, const Visit& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for (const Block& inner : statement.blocks) for_each_statement(inner, visit);
  }
}

struct Procedure {
  // clang-format off
  /// The comments say what `element` counts.
  enum class Role : std::uint8_t {
    Step,     ///< A whole step, from its stimulus until it has settled.
    Function, ///< a function of the component, or of the system if it is shared
    Extern,   ///< a function of the component. Generated code calls the user's in place of its body.
    Words,    ///< the transition whose guard it is. The same.
    Handler,  ///< a handler
    Task,     ///< a task. It goes on to its next `await`.
    Enter,    ///< the state or region that it enters, and none inside that
    Exit,     ///< the state or region that it leaves, after all inside that
    Fire,     ///< one of the component's `transitions` in the Program
    Offer,    ///< Fires what takes a trigger.
    Move,     ///< Finds or makes the moves by which a step settles.
    Helper,
  };
  // clang-format on

  std::string name; ///< In the model's words, and so not always an identifier. Unique in its unit.
  Role role = Role::Helper;
  std::uint32_t element = 0;
  Location where;
  std::vector<sys::Local> locals; ///< None is read before it is assigned.
  std::uint32_t parameters = 0;   ///< They are the first locals, and are passed by value.
  TypeId result = sys::types::nothing;
  Block body;
  bool has_effects = false; ///< It may change a variable or a timer, send or print.
};

struct Variable {
  enum class Role : std::uint8_t {
    Model,     ///< The model's variable of the same index.
    State,     ///< Which state of a block is active, or where a task or a protocol stands.
    Memory,    ///< What else lasts from step to step: history, a debounced guard, a counter, a task's local.
    Transient, ///< It means nothing between steps, so a checker need not keep it.
  };

  std::string name;
  Role role = Role::Memory;
  TypeId type;
  Value initial; ///< If unknown, each scalar starts nearest to zero.
  Location where;
};

struct Timer {
  std::string name;
  Location where;
  bool fires_last = false; ///< After everything else in its instant.
  ProcedureId expiry;
};

/// Code with a state of its own: a component, a fault, or what drives a run.
struct Unit {
  std::string name;
  std::deque<Variable> variables;
  sys::Table<Timer> timers;
  sys::Table<Procedure> procedures; ///< Each comes after those that it calls.
};

} // namespace archec::prog
