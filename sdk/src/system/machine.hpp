// A component's state machine, with what it inherits merged in and its arrays and loops written out.
#pragma once

#include "system/expr.hpp"

#include <archec/time.hpp>

#include <map>

namespace archec::sys {

struct Trigger {
  enum class Kind : std::uint8_t {
    None,
    Message, ///< message, port, or both
    Event,   ///< event
    Stale,   ///< port
    After,   ///< delay
    Sometime,
    Maybe,
  };

  Kind kind = Kind::None;
  Location where;
  PortId port;
  MessageId message;
  EventId event;
  std::optional<Expr> delay;
  MessageId fields_of; ///< The message that Op::Field reads, if only one can trigger this.
  std::string text;    ///< "on cmd.GO", "after 20ms"; empty for None.

  bool is_spontaneous() const { return kind == Kind::Sometime || kind == Kind::Maybe; }
};

struct Guard {
  enum class Kind : std::uint8_t { None, Condition, Words, Else };

  Kind kind = Kind::None;
  Location where;
  Expr condition;
  std::string text; ///< The condition as written, or the words.
  std::optional<Nanoseconds> debounce;
};

struct Transition {
  Location where;
  std::string doc;
  StateId source; ///< For `* ->`, the state, region or root whose block it is written in.
  StateId target; ///< None for an internal transition.
  bool from_any = false;
  bool preempts = false;
  std::uint32_t inherited = 0; ///< How many `extends` away it was written. Lower ones are tried first.
  Trigger trigger;
  Guard guard;
  Body effect;
};

enum class History : std::uint8_t { None, Shallow, Deep };

/// The root is the `states` block. The children of anything are all states, or all regions.
struct State {
  enum class Kind : std::uint8_t { Root, State, Region };

  std::string name; ///< "Eating", "Seat[2]"
  std::string path; ///< "Seat[2].Eating"
  Location where;
  std::string doc;
  Kind kind = Kind::State;
  StateId parent;
  std::vector<StateId> children;
  StateId initial; ///< If its children are states.
  History history = History::None;
  bool final = false;
  bool end = false;
  bool progress = false;
  Body entry;
  Body exit;
};

struct Machine {
  static constexpr StateId root{0};

  Table<State> states;           ///< Empty if the component has no machine. A parent comes before its children.
  Table<Transition> transitions; ///< In the order written, the derived component's first.

  std::multimap<std::string, StateId, std::less<>> by_name;
  std::map<std::string, StateId, std::less<>> by_path;

  /// The states that a name or a path means, seen from inside `block`: none, one, or several if it is ambiguous.
  /// A path may leave out steps.
  std::vector<StateId> find(std::string_view path, StateId block = root) const;

  /// Whether `inner` is `outer`, or lies inside it.
  bool within(StateId inner, StateId outer) const {
    while (inner && inner != outer) inner = states[inner].parent;
    return inner == outer;
  }

  /// The nearest state or region that holds both, or is one of them.
  StateId around(StateId a, StateId b) const {
    while (!within(b, a)) a = states[a].parent;
    return a;
  }
};

} // namespace archec::sys
