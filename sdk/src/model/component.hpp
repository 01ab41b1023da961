// Components and their behaviour, as written.
#pragma once

#include "model/data.hpp"

namespace archec::model {

struct Action {
  enum class Kind : std::uint8_t {
    Assign,       ///< target, value
    AddTo,        ///< target, value
    SubtractFrom, ///< target, value
    Let,          ///< value; name, [type]
    If,           ///< condition; body, otherwise
    For,          ///< range; name, body
    While,        ///< condition; body
    Await,        ///< duration
    Assert,       ///< condition
    Return,       ///< [value]
    Call,         ///< the call, which may be of `send`, `raise`, `goto` or `print`
  };

  Kind kind = Kind::Call;
  Location where;
  std::vector<Expr> operands;
  Name name;
  std::optional<TypeRef> type;
  std::vector<Action> body;
  std::vector<Action> otherwise;
};

using Block = std::vector<Action>;

/// A `var`, a `param`, or a function's parameter.
struct Variable {
  Name name;
  std::string doc;
  std::optional<TypeRef> type;
  std::optional<Expr> initial;
};

struct Function {
  Name name;
  std::string doc;
  std::vector<Variable> parameters;
  std::optional<TypeRef> result;
  bool external = false;
  std::optional<Expr> every;
  std::vector<Name> satisfies;
  Block body;
  bool damaged = false; ///< There was a syntax error in its body, so actions may be missing.
};

struct Trigger {
  enum class Kind : std::uint8_t { None, On, Stale, After, Sometime, Maybe };

  Kind kind = Kind::None;
  Name name; ///< On: `MSG`, `port`, `port.MSG` or `event`. Stale: the port.
  std::optional<Expr> delay;
};

struct Handler {
  Trigger trigger;
  Block body;
};

struct Task {
  Name name;
  std::string doc;
  Block body;
  bool damaged = false; ///< As in a Function.
};

struct Transition {
  Location where;
  std::string doc;
  std::optional<Expr> source; ///< Nothing for `*`.
  std::optional<Expr> target; ///< Nothing for an internal transition.
  Trigger trigger;
  std::optional<Expr> guard; ///< A Text is a guard in words.
  std::optional<Expr> debounce;
  bool is_else = false;
  bool preempts = false;
  Block effect;
  std::vector<Name> satisfies;
};

enum class History : std::uint8_t { None, Shallow, Deep };

/// A state, a region, or the `states` block itself.
struct State {
  Name name;
  std::string doc;
  bool is_region = false;
  std::optional<Expr> count; ///< `region Seat[5]`
  bool initial = false;
  bool final = false;
  bool end = false;
  bool progress = false;
  History history = History::None;
  Block entry;
  Block exit;
  std::vector<Name> satisfies;
  std::vector<State> children;
  std::vector<Repeated<Transition>> transitions;
  bool damaged = false; ///< There was a syntax error in it, so states may be missing.
};

/// One line of a protocol. `loop` and `opt` have one branch; `alt` and `par` have several.
struct Interaction {
  enum class Kind : std::uint8_t { Send, Receive, Internal, Loop, Alt, Opt, Par };

  Kind kind = Kind::Internal;
  Location where;
  Name name; ///< `MSG` or `port.MSG`, or the internal action.
  std::vector<std::vector<Interaction>> branches;
};

struct Clause {
  enum class Mode : std::uint8_t { Plain, Always, Eventually };

  Location where;
  bool assumes = false;
  Mode mode = Mode::Plain;
  Expr condition;
  std::optional<Expr> within;
  std::optional<Name> after; ///< `port` or `port.MSG`
  std::string label;         ///< In a language whose clauses have names.
};

/// An `interface`, as its provider sees it (it receives requests and sends replies), or a `port-type`.
struct Interface {
  Name name;
  std::string doc;
  std::optional<Name> medium;
  std::vector<Name> receives;
  std::vector<Name> sends;
  std::vector<Clause> contract;
};

enum class Direction : std::uint8_t { In, Out, InOut };

struct Port {
  Name name;
  std::string doc;
  Direction direction = Direction::In;
  std::optional<Name> type; ///< A medium or a port type.
  std::vector<Name> receives;
  std::vector<Name> sends;
  std::vector<Name> provides;
  std::vector<Name> needs; ///< `requires`
  std::optional<Expr> stale_after;
  std::vector<Name> satisfies;
};

struct Part {
  Name name;
  std::string doc;
  std::optional<Expr> count;
  Name component;
  std::vector<Expr> arguments;
  std::vector<Name> satisfies;
};

struct Link {
  Location where;
  Expr from;
  Expr to;
  bool both_ways = false;
  std::optional<Expr> latency; ///< A Range or one duration.
  std::optional<Expr> queue;
  bool lossy = false;
};

/// A `component`, or a `system`: that has only parts and links.
struct Component {
  Name name;
  std::string doc;
  std::optional<Name> base;
  std::vector<Variable> parameters;
  std::vector<Port> ports;
  std::vector<Variable> variables;
  std::vector<Name> events;
  std::vector<Name> satisfies;
  Block init;
  std::vector<Function> functions;
  std::vector<Handler> handlers;
  std::vector<Task> tasks;
  std::vector<Clause> contract;
  std::optional<State> machine;
  std::optional<std::vector<Interaction>> protocol;
  std::vector<Part> parts;
  std::vector<Repeated<Link>> links;
  std::optional<Name> incomplete; ///< Why it may do more than it says. Nothing is proved of a system that has it.
};

} // namespace archec::model
