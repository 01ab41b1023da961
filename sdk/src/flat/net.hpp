// A Net is a system in its environment, with what watches it, as guarded moves over plain cells. Calls, compound
// values, run-time errors, the ways of messages and the monitors of properties are worked out here, once; the symbolic
// engine and the exports for other checkers only print a Net, or solve it.
//
// A move whose guard holds runs its code. If it is a step, each watch's `step` then runs. Before time passes, each
// watch's `close` runs. After any of that, the cells that are not kept have their initial values again.
#pragma once

#include "flat/code.hpp"
#include "flat/goal.hpp"
#include "verify/subject.hpp"

#include <set>

namespace archec::flat {

using verify::none;

/// A place at which something is left open.
struct Choice {
  std::uint32_t site = none; ///< Of the stage's image.
  std::uint32_t link = none; ///< The slot whose latency it is, in ticks. With neither, it is a watch's or the clock's.
  bool is_wait = false;      ///< Of how many ticks pass.
};

/// Time does not pass while one is due. A part's has a move; a watch stops its own in its `close`, at the latest.
struct Timer {
  std::string name;
  Owner owner;
  Location where;
  bool fires_last = false; ///< Only when nothing else is due, and no input follows it in its instant.
};

/// A link. A message is due some ticks after it was sent, but never before its predecessor.
struct Queue {
  /// One kind of message.
  struct Cargo {
    std::string name;
    std::vector<CellId> fields; ///< Those that are read.
  };

  std::string name; ///< "ctrl.cmd -> brakes.cmd"
  Location where;
  std::uint32_t slot = 0;
  sys::PartId receiver;
  std::uint32_t capacity = 0;
  std::int64_t least_latency = 0;
  std::int64_t greatest_latency = 0;
  std::vector<Cargo> cargoes;
};

struct Move {
  // clang-format off
  /// The comments say what `index` counts.
  enum class Kind : std::uint8_t {
    Start,    ///< It is the first, and comes only then.
    Expiry,   ///< a timer
    Delivery, ///< a queue
    Attempt,  ///< a transition of its part's component
    Input,    ///< an input of the environment. Without a period, its port takes at most one in a tick.
    Halt,     ///< The run has stopped for good, and is observed again. Not for CTL.
    Pause,    ///< Nothing is under way, and the run is observed again. Only for CTL.
    Tick,     ///< Once time is counted.
    Resume,   ///< Once loops are cut: a step goes on.
  };
  // clang-format on

  Kind kind = Kind::Start;
  std::string name; ///< "brakes receives BRAKE_CMD at cmd"
  Location where;
  sys::PartId part; ///< Whose step it is; none for the others.
  std::uint32_t index = 0;
  verify::MoveId deed = 0; ///< What it is to the stage.
  /// Of an input, in ticks; otherwise 0. The first comes from 0 to a whole period after the start.
  std::int64_t period = 0;
  Term guard = truth(true);
  Block code;
  const engine::Crossing* crossing = nullptr; ///< To which a delivery or an input brings its message.

  bool is_optional() const { return kind == Kind::Attempt || kind == Kind::Input; }
  bool is_step() const { return kind != Kind::Tick; }
};

/// In a fair run, each is `done` or `excused` at the end of a move, again and again.
struct Fairness {
  std::string name;
  Term done;    ///< It reads signals.
  Term excused; ///< It reads what is kept.
};

/// The monitor of one subject. It reads the system, and changes only cells and timers of its own.
struct Watch {
  std::string name; ///< Its check's id, and a number if that has several.
  verify::Subject subject;
  Block step;
  Block close;
  std::vector<Goal> goals; ///< The claim comes first.
  std::string doubt;       ///< Why it proves nothing, however they turn out; mostly empty.
};

struct Check {
  verify::Matter matter;
  std::vector<std::uint32_t> watches;
  std::optional<Diagnostic> refusal; ///< Why some subject has no watch.
  bool has_lost_deadlines = false;
};

struct Net {
  explicit Net(const verify::Stage& on) : stage(on) {}

  /// With no initial values, each scalar starts nearest to zero.
  Ref add(Cell cell);
  Ref add_flag(std::string name, Owner owner, Cell::Role role = Cell::Role::Memory);
  Ref add_number(std::string name, Owner owner, Range range, Cell::Role role = Cell::Role::Memory);
  /// With no position for a scalar.
  Term read(CellId cell, const Term& position = {}) const;
  Term read(Place place) const;
  Term length_of(std::uint32_t queue) const;
  std::uint32_t add(Choice choice);
  /// "brakes", "ctrl.cmd -> brakes.cmd", "environment", "REQ-1"
  std::string name_of(Owner owner) const;

  const verify::Stage& stage;
  Nanoseconds tick = 1;
  std::vector<Cell> cells;
  std::vector<Choice> choices;
  std::vector<Timer> timers;
  std::vector<Queue> queues;
  std::vector<Move> moves;
  std::vector<Fairness> fairness; ///< Only if a goal is Fair.
  std::vector<Watch> watches;
  std::vector<Check> checks;
  /// That a state is neither before the start nor inside a step. Counting time and cutting loops narrow it.
  Term is_settled = truth(true);
  /// If a deadlock is watched for: that no move can change anything, and for each part that it is at rest.
  Term is_still = truth(false);
  std::vector<Term> is_at_rest;
  Term makes_progress = truth(false); ///< A signal, if progress is watched for.
  // Once time is counted:
  Term is_due = truth(false);       ///< A timer, a message or an input is, other than a timer that fires last.
  Term is_look_due = truth(false);  ///< A watch's timer is.
  Term time_matters = truth(false); ///< A tick would change something that is not a watch's.

  std::set<std::string> premises; ///< About the fields of inputs.
};

/// All that it may assign.
std::set<CellId> cells_assigned_in(const Net& net, const Block& block);

/// By timer, for each that is ever started: the most that it is started with.
std::map<std::uint32_t, std::int64_t> longest_waits(const Net& net);

/// The moves' code, and then the watches'.
template <class AnyNet, class Visit>
void for_each_block(AnyNet& net, const Visit& visit) {
  for (auto& move : net.moves) visit(move.code);
  for (auto& watch : net.watches) {
    visit(watch.step);
    visit(watch.close);
  }
}

/// Each term that stands in no statement.
template <class AnyNet, class Visit>
void for_each_outer_term(AnyNet& net, const Visit& visit) {
  for (auto& move : net.moves) visit(move.guard);
  for (auto& fair : net.fairness) {
    visit(fair.done);
    visit(fair.excused);
  }
  for (auto& watch : net.watches)
    for (auto& goal : watch.goals) for_each_atom(goal.formula, visit);
  for (auto* term :
       {&net.is_settled, &net.is_still, &net.makes_progress, &net.is_due, &net.is_look_due, &net.time_matters})
    visit(*term);
  for (auto& term : net.is_at_rest) visit(term);
}

/// In statements, and outside them.
void substitute(Net& net, Substitution::Replace replace);

} // namespace archec::flat
